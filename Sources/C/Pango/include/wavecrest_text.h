#include <stdbool.h>
#include <stdint.h>

/// One line of sans-serif text. Places and sizes are in points.
typedef struct {
    /// A point on the baseline.
    double x, y;
    /// How much of the text's width lies to the left of that point.
    double anchor;
    double size;
    /// Text that turns out wider is narrowed to this.
    double room;
    double red, green, blue, alpha;
    bool is_bold;
} wavecrest_text_style;

/// Loads Pango and Cairo, which the other calls need. False if they are not installed.
/// Neither call may run on two threads at once.
bool wavecrest_text_load(void);

/// Draws UTF-8 on premultiplied 0xAARRGGBB pixels. False means that memory ran out.
bool wavecrest_text_draw(const char *text, wavecrest_text_style style, uint32_t *pixels, int width,
                         int height, double scale_x, double scale_y);
