#include "samples.h"

#if defined(__x86_64__) && defined(__GLIBC__)
#define VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORIZED
#endif

VECTORIZED static void widen(float *target, const int16_t *source, size_t count) {
    for (size_t index = 0; index < count; index++) target[index] = source[index] * 0x1p-15f;
}

VECTORIZED static float energy(const float *samples, size_t count) {
#pragma clang fp reassociate(on)
    float sum = 0;
    for (size_t index = 0; index < count; index++) sum += samples[index] * samples[index];
    return sum;
}

// Clones can be called only from the file that has them.

void wavecrest_widen(float *target, const int16_t *source, size_t count) {
    widen(target, source, count);
}

float wavecrest_energy(const float *samples, size_t count) { return energy(samples, count); }
