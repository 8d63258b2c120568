#include "wavecrest_text.h"

#include <dlfcn.h>
#include <pango/pangocairo.h>

// Pango brings some forty libraries, which would take longer to load than most commands take to
// run. So the program is not linked to it, and looks these functions up for the first label.
#define FUNCTIONS(F) \
    F(cairo_create) F(cairo_destroy) F(cairo_font_options_create) F(cairo_font_options_destroy) \
    F(cairo_font_options_set_antialias) F(cairo_font_options_set_hint_metrics) \
    F(cairo_font_options_set_hint_style) F(cairo_image_surface_create_for_data) F(cairo_move_to) \
    F(cairo_scale) F(cairo_set_source_rgba) F(cairo_status) F(cairo_surface_destroy) \
    F(cairo_translate) F(g_object_unref) F(pango_cairo_context_set_font_options) \
    F(pango_cairo_font_map_new) F(pango_cairo_show_layout_line) \
    F(pango_context_set_round_glyph_positions) F(pango_font_description_free) \
    F(pango_font_description_from_string) F(pango_font_description_set_absolute_size) \
    F(pango_font_map_create_context) F(pango_layout_get_line_readonly) F(pango_layout_get_size) \
    F(pango_layout_new) F(pango_layout_set_auto_dir) F(pango_layout_set_font_description) \
    F(pango_layout_set_text)

#define DECLARE(name) __typeof__(name) *name;
static struct { FUNCTIONS(DECLARE) } loaded;

static PangoContext *fonts;

bool wavecrest_text_load(void) {
    if (fonts) return true;
    void *library = dlopen("libpangocairo-1.0.so.0", RTLD_LAZY | RTLD_LOCAL);
    if (!library) return false;
#define FIND(name) if (!(loaded.name = dlsym(library, #name))) return false;
    FUNCTIONS(FIND)

    PangoFontMap *map = loaded.pango_cairo_font_map_new();
    fonts = loaded.pango_font_map_create_context(map);
    loaded.g_object_unref(map);
    // Unhinted and grey, so that text is the same at every scale and on any background.
    cairo_font_options_t *options = loaded.cairo_font_options_create();
    loaded.cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    loaded.cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    loaded.cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    loaded.pango_cairo_context_set_font_options(fonts, options);
    loaded.cairo_font_options_destroy(options);
    loaded.pango_context_set_round_glyph_positions(fonts, false);
    return true;
}

static PangoLayout *lay_out(const char *text, double size, bool is_bold) {
    PangoFontDescription *font =
        loaded.pango_font_description_from_string(is_bold ? "sans-serif Bold" : "sans-serif");
    loaded.pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    PangoLayout *layout = loaded.pango_layout_new(fonts);
    loaded.pango_layout_set_font_description(layout, font);
    loaded.pango_font_description_free(font);
    loaded.pango_layout_set_auto_dir(layout, false);
    loaded.pango_layout_set_text(layout, text, -1);
    return layout;
}

bool wavecrest_text_draw(const char *text, wavecrest_text_style style, uint32_t *pixels, int width,
                         int height, double scale_x, double scale_y) {
    PangoLayout *layout = lay_out(text, style.size, style.is_bold);
    int units = 0;
    loaded.pango_layout_get_size(layout, &units, NULL);
    double length = (double)units / PANGO_SCALE;

    cairo_surface_t *surface = loaded.cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
    cairo_t *cairo = loaded.cairo_create(surface);
    loaded.cairo_scale(cairo, scale_x, scale_y);
    loaded.cairo_translate(cairo, style.x, style.y);
    if (length > style.room) loaded.cairo_scale(cairo, style.room / length, 1);
    loaded.cairo_move_to(cairo, -length * style.anchor, 0);
    loaded.cairo_set_source_rgba(cairo, style.red, style.green, style.blue, style.alpha);
    loaded.pango_cairo_show_layout_line(cairo, loaded.pango_layout_get_line_readonly(layout, 0));
    bool succeeded = loaded.cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    loaded.cairo_destroy(cairo);
    loaded.cairo_surface_destroy(surface);
    loaded.g_object_unref(layout);
    return succeeded;
}
