#include "wavecrest_text.h"

#include <dlfcn.h>
#include <stddef.h>

// Pango brings some forty libraries, which would take longer to load than most commands take to
// run. So it is loaded for the first label. Its objects are opaque, and its ABI is stable.
#define FUNCTIONS(F)                                                                      \
    F(void *, cairo_create, void *)                                                       \
    F(void, cairo_destroy, void *)                                                        \
    F(void *, cairo_font_options_create, void)                                            \
    F(void, cairo_font_options_destroy, void *)                                           \
    F(void, cairo_font_options_set_antialias, void *, int)                                \
    F(void, cairo_font_options_set_hint_metrics, void *, int)                             \
    F(void, cairo_font_options_set_hint_style, void *, int)                               \
    F(void *, cairo_image_surface_create_for_data, void *, int, int, int, int)            \
    F(void, cairo_move_to, void *, double, double)                                        \
    F(void, cairo_scale, void *, double, double)                                          \
    F(void, cairo_set_source_rgba, void *, double, double, double, double)                \
    F(int, cairo_status, void *)                                                          \
    F(void, cairo_surface_destroy, void *)                                                \
    F(void, cairo_translate, void *, double, double)                                      \
    F(void, g_object_unref, void *)                                                       \
    F(void, pango_cairo_context_set_font_options, void *, void *)                         \
    F(void *, pango_cairo_font_map_new, void)                                             \
    F(void, pango_cairo_show_layout_line, void *, void *)                                 \
    F(void, pango_context_set_round_glyph_positions, void *, int)                         \
    F(void, pango_font_description_free, void *)                                          \
    F(void *, pango_font_description_from_string, const char *)                           \
    F(void, pango_font_description_set_absolute_size, void *, double)                     \
    F(void *, pango_font_map_create_context, void *)                                      \
    F(void *, pango_layout_get_line_readonly, void *, int)                                \
    F(void, pango_layout_get_size, void *, int *, int *)                                  \
    F(void *, pango_layout_new, void *)                                                   \
    F(void, pango_layout_set_auto_dir, void *, int)                                       \
    F(void, pango_layout_set_font_description, void *, void *)                            \
    F(void, pango_layout_set_text, void *, const char *, int)

#define DECLARE(result, name, ...) static result (*name)(__VA_ARGS__);
FUNCTIONS(DECLARE)

enum { FORMAT_ARGB32 = 0, ANTIALIAS_GRAY = 2, HINT_STYLE_NONE = 1, HINT_METRICS_OFF = 1 };
static const double PANGO_SCALE = 1024;

static void *fonts;

bool wavecrest_text_load(void) {
    if (fonts) return true;
    void *library = dlopen("libpangocairo-1.0.so.0", RTLD_LAZY | RTLD_LOCAL);
    if (!library) return false;
#define FIND(result, name, ...) \
    if (!(name = (result(*)(__VA_ARGS__))dlsym(library, #name))) return false;
    FUNCTIONS(FIND)

    void *map = pango_cairo_font_map_new();
    fonts = pango_font_map_create_context(map);
    g_object_unref(map);
    // Unhinted and grey, so that text is the same at every scale and on any background.
    void *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(fonts, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(fonts, false);
    return true;
}

static void *lay_out(const char *text, double size) {
    void *font = pango_font_description_from_string("sans-serif");
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    void *layout = pango_layout_new(fonts);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_auto_dir(layout, false);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

bool wavecrest_text_draw(const char *text, wavecrest_text_style style, uint32_t *pixels, int width,
                         int height, double scale_x, double scale_y) {
    void *layout = lay_out(text, style.size);
    int units = 0;
    pango_layout_get_size(layout, &units, NULL);
    double length = units / PANGO_SCALE;

    void *surface =
        cairo_image_surface_create_for_data(pixels, FORMAT_ARGB32, width, height, 4 * width);
    void *cairo = cairo_create(surface);
    cairo_scale(cairo, scale_x, scale_y);
    cairo_translate(cairo, style.x, style.y);
    if (length > style.room) cairo_scale(cairo, style.room / length, 1);
    cairo_move_to(cairo, -length * style.anchor, 0);
    cairo_set_source_rgba(cairo, style.red, style.green, style.blue, style.alpha);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout, 0));
    bool succeeded = cairo_status(cairo) == 0;
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    g_object_unref(layout);
    return succeeded;
}
