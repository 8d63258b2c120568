#include <png.h>
#include <stdlib.h>

#include "wavecrest_image.h"

wavecrest_image wavecrest_png_decode(const uint8_t *bytes, size_t size, size_t most_pixels) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes, size)) return (wavecrest_image){0};
    png.format = PNG_FORMAT_RGB;
    // Without this flag, 16-bit samples would be taken as linear light.
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    size_t count = (size_t)png.width * png.height;
    uint8_t *pixels = count <= most_pixels ? calloc(count, 3) : NULL;
    png_color white = {255, 255, 255};
    if (pixels && png_image_finish_read(&png, &white, pixels, 0, NULL))
        return (wavecrest_image){png.width, png.height, pixels};
    png_image_free(&png);
    free(pixels);
    return (wavecrest_image){0};
}
