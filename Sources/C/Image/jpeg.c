#include <dlfcn.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

#include "wavecrest_image.h"

#define FUNCTIONS(F)                                                                      \
    F(jpeg_CreateDecompress) F(jpeg_destroy_decompress) F(jpeg_mem_src) F(jpeg_read_header) \
    F(jpeg_read_scanlines) F(jpeg_start_decompress) F(jpeg_std_error)

#define DECLARE(name) __typeof__(name) *name;
static struct { FUNCTIONS(DECLARE) } loaded;

bool wavecrest_jpeg_load(void) {
    // Debian builds the library with the interface 6.2, and Ubuntu with 8.0.
    // The name is a literal, since scripts/package-tar looks for it in the program.
    const char *name = JPEG_LIB_VERSION < 70 ? "libjpeg.so.62" : "libjpeg.so.8";
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
#define FIND(name) &&(loaded.name = dlsym(library, #name))
    return library FUNCTIONS(FIND);
}

static void fail(j_common_ptr jpeg) { longjmp(*(jmp_buf *)jpeg->client_data, 1); }

static void ignore_message(j_common_ptr jpeg) {}

/// Each scan of a progressive JPEG passes over all its pixels. A usual file has about ten, but a
/// small one can hold thousands.
static void limit_scans(j_common_ptr jpeg) {
    if (((j_decompress_ptr)jpeg)->input_scan_number > 100) fail(jpeg);
}

wavecrest_image wavecrest_jpeg_decode(const uint8_t *bytes, size_t size, size_t most_pixels,
                                      unsigned least_side) {
    jmp_buf failure;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    struct jpeg_decompress_struct jpeg = {.err = loaded.jpeg_std_error(&errors), .client_data = &failure};
    errors.error_exit = fail;
    errors.output_message = ignore_message;
    uint8_t *volatile pixels = NULL;
    if (setjmp(failure)) {
        loaded.jpeg_destroy_decompress(&jpeg);
        free(pixels);
        return (wavecrest_image){0};
    }
    loaded.jpeg_CreateDecompress(&jpeg, JPEG_LIB_VERSION, sizeof jpeg);
    jpeg.progress = &progress;
    loaded.jpeg_mem_src(&jpeg, bytes, size);
    loaded.jpeg_read_header(&jpeg, TRUE);
    if ((size_t)jpeg.image_width * jpeg.image_height > most_pixels) fail((j_common_ptr)&jpeg);

    unsigned side = jpeg.image_width < jpeg.image_height ? jpeg.image_width : jpeg.image_height;
    jpeg.scale_num = jpeg.scale_denom = 1;
    while (jpeg.scale_denom < 8 && side / (2 * jpeg.scale_denom) >= least_side) jpeg.scale_denom *= 2;
    jpeg.out_color_space = JCS_RGB;
    loaded.jpeg_start_decompress(&jpeg);
    size_t stride = 3 * (size_t)jpeg.output_width;
    if (!(pixels = calloc(jpeg.output_height, stride))) fail((j_common_ptr)&jpeg);
    while (jpeg.output_scanline < jpeg.output_height) {
        JSAMPROW row = pixels + jpeg.output_scanline * stride;
        if (!loaded.jpeg_read_scanlines(&jpeg, &row, 1)) fail((j_common_ptr)&jpeg);
    }
    wavecrest_image image = {jpeg.output_width, jpeg.output_height, pixels};
    loaded.jpeg_destroy_decompress(&jpeg);
    return image;
}
