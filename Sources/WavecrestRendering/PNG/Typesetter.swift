private import Synchronization
private import WavecrestCCairo

/// Draws text with Pango, which shapes any script and falls back from font to font.
enum Typesetter {
    /// Loading fonts is slow, so it happens once, and only when a picture has text. Pango's
    /// objects are not safe to share, hence the lock.
    private static let fonts = Mutex<Fonts>(Fonts())

    private struct Fonts: @unchecked Sendable {
        let map = pango_cairo_font_map_new()
    }

    static func draw(_ text: Text, on context: OpaquePointer?) {
        guard !text.string.isEmpty, text.size >= 1, text.size <= 1000 else { return }
        fonts.withLock { fonts in
            let layout = layout(of: text, fonts: fonts)
            defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
            var units: Int32 = 0
            pango_layout_get_size(layout, &units, nil)
            let width = pango_units_to_double(units)
            let room = Text.width(of: text.string, size: text.size)
            guard width > 0, room > 0 else { return }

            cairo_save(context)
            cairo_translate(context, text.origin.x.drawable, text.origin.y.drawable)
            cairo_scale(context, min(1, room / width), 1)
            cairo_move_to(context, -width * text.anchor.share, 0)
            pango_cairo_show_layout_line(context, pango_layout_get_line_readonly(layout, 0))
            cairo_new_path(context)
            cairo_restore(context)
        }
    }

    private static func layout(of text: Text, fonts: Fonts) -> OpaquePointer? {
        let setting = pango_font_map_create_context(fonts.map)
        defer { g_object_unref(UnsafeMutableRawPointer(setting)) }
        // Unhinted and grey, so that text is the same at every scale and on any background.
        let options = cairo_font_options_create()
        defer { cairo_font_options_destroy(options) }
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
        pango_cairo_context_set_font_options(setting, options)
        pango_context_set_round_glyph_positions(setting, 0)

        let font = pango_font_description_from_string("sans-serif")
        defer { pango_font_description_free(font) }
        pango_font_description_set_absolute_size(font, Double(pango_units_from_double(text.size)))
        let layout = pango_layout_new(setting)
        pango_layout_set_font_description(layout, font)
        pango_layout_set_auto_dir(layout, 0)
        pango_layout_set_text(layout, text.string, -1)
        return layout
    }
}
