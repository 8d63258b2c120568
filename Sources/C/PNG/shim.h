#include <png.h>
#include <stdbool.h>
#include <zlib.h>

// libpng reports errors by longjmp, which must not cross Swift frames. So a whole image is written
// in this one call, and `write` only ever returns.

static inline void wavecrest_png_fail(png_structp png, png_const_charp message) {
    png_longjmp(png, 1);
}

static inline void wavecrest_png_ignore(png_structp png, png_const_charp message) {}

static inline void wavecrest_png_flush(png_structp png) {}

/// Rows are palette indices if `colors` is above 0, else RGBA, or RGB if that is all that `stride`
/// holds. `write` finds `context` with png_get_io_ptr. False means that memory ran out.
static inline bool wavecrest_png_write(const unsigned char *pixels, int width, int height,
                                       size_t stride, const png_color *palette,
                                       const unsigned char *alphas, int colors, int alpha_count,
                                       int filter, void *context, png_rw_ptr write) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, wavecrest_png_fail,
                                              wavecrest_png_ignore);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        png_destroy_write_struct(&png, NULL);
        return false;
    }
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_set_write_fn(png, context, write, wavecrest_png_flush);
    int truecolor = stride == 3 * (size_t)width ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA;
    png_set_IHDR(png, info, width, height, 8, colors ? PNG_COLOR_TYPE_PALETTE : truecolor,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (colors) png_set_PLTE(png, info, palette, colors);
    if (alpha_count) png_set_tRNS(png, info, alphas, alpha_count, NULL);
    png_set_check_for_invalid_index(png, 0);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, filter);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int y = 0; y < height; y++) png_write_row(png, pixels + y * stride);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return true;
}
