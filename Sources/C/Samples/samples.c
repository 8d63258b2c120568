#include "samples.h"

#include <math.h>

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

VECTORIZED static float integer_energy(const int16_t *samples, size_t count) {
#pragma clang fp reassociate(on)
    float sum = count % 2 ? samples[count - 1] * samples[count - 1] : 0;
    for (size_t index = 0; index < count / 2; index++) {
        int32_t a = samples[2 * index], b = samples[2 * index + 1];
        // Two squares at a time are one instruction. Only 2^31 wraps around, to its negative.
        sum += fabsf((float)(int32_t)((uint32_t)(a * a) + (uint32_t)(b * b)));
    }
    return sum * 0x1p-30f;
}

// Clones can be called only from the file that has them.

void wavecrest_widen(float *target, const int16_t *source, size_t count) {
    widen(target, source, count);
}

float wavecrest_energy(const float *samples, size_t count) { return energy(samples, count); }

float wavecrest_integer_energy(const int16_t *samples, size_t count) {
    return integer_energy(samples, count);
}
