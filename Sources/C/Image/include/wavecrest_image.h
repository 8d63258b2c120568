// Decodes JPEG and PNG, for cover pictures. libjpeg is loaded on first use.
//
// Both libraries report errors by longjmp, which must not cross Swift frames. So a whole image is
// decoded in one call.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int width, height;
    /// Rows of red, green and blue bytes, which the caller frees. Null if decoding failed.
    uint8_t *pixels;
} wavecrest_image;

/// False if libjpeg is not installed. Call it once, before decoding a JPEG.
bool wavecrest_jpeg_load(void);

/// Fails for an image of over `most_pixels`. A large one is scaled down while it is decoded, as far
/// as that leaves each side `least_side` pixels.
wavecrest_image wavecrest_jpeg_decode(const uint8_t *bytes, size_t size, size_t most_pixels,
                                      unsigned least_side);

/// Fails for an image of over `most_pixels`. What is clear in it becomes white.
wavecrest_image wavecrest_png_decode(const uint8_t *bytes, size_t size, size_t most_pixels);
