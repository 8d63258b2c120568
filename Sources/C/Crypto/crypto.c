#include "wavecrest_crypto.h"

#include <dlfcn.h>

bool wavecrest_crypto_load(wavecrest_crypto *functions) {
    void *library = dlopen("libcrypto.so.3", RTLD_LAZY | RTLD_LOCAL);
#define FIND(name) && (functions->name = dlsym(library, #name))
    return library WAVECREST_CRYPTO_FUNCTIONS(FIND);
}
