#include "wavecrest_soxr.h"

#include <dlfcn.h>

bool wavecrest_soxr_load(wavecrest_soxr *functions) {
    void *library = dlopen("libsoxr.so.0", RTLD_NOW | RTLD_LOCAL);
#define FIND(name) && (functions->name = dlsym(library, #name))
    return library WAVECREST_SOXR_FUNCTIONS(FIND);
}
