// Loops over one channel's samples, written plainly for the compiler to vectorise.
#include "lanes.h"

INLINE float tame(float sample) {
    float size = __builtin_fabsf(sample);
    return __builtin_copysignf(size > 1e-15f ? (size < 1e12f ? size : 1e12f) : 0, sample);
}

INLINE void copy_every(const float *restrict source, size_t stride, size_t count,
                       float *restrict target) {
    for (size_t i = 0; i < count; i++) target[i] = tame(source[i * stride]);
}

CLONED void copy_channel(const float *source, size_t stride, size_t count, float *target) {
    // A stride that is known when compiling lets the loop load whole vectors.
    switch (stride) {
    case 1: copy_every(source, 1, count, target); break;
    case 2: copy_every(source, 2, count, target); break;
    default: copy_every(source, stride, count, target);
    }
}

void wavecrest_copy_channel(const float *source, size_t stride, size_t count, float *target) {
    copy_channel(source, stride, count, target);
}

CLONED double sum(const float *samples, size_t count) {
#pragma clang fp reassociate(on)
    double total = 0;
    for (size_t i = 0; i < count; i++) total += samples[i];
    return total;
}

double wavecrest_sum(const float *samples, size_t count) { return sum(samples, count); }

CLONED double dot(const float *left, const float *right, size_t count) {
#pragma clang fp reassociate(on)
    double total = 0;
    for (size_t i = 0; i < count; i++) total += (double)left[i] * right[i];
    return total;
}

double wavecrest_dot(const float *left, const float *right, size_t count) {
    return dot(left, right, count);
}

CLONED void subtract(const float *left, float left_gain, const float *right, float right_gain,
                     size_t count, float *restrict target) {
    // A fused multiply-add would round only one product, and so leave a trace of equal samples.
#pragma clang fp contract(off)
    for (size_t i = 0; i < count; i++) target[i] = left[i] * left_gain - right[i] * right_gain;
}

void wavecrest_subtract(const float *left, float left_gain, const float *right, float right_gain,
                        size_t count, float *target) {
    subtract(left, left_gain, right, right_gain, count, target);
}

/// Non-negative floats compare in the same order as their bit patterns. The maximum is taken over
/// those, since the compiler vectorises an integer maximum and not a floating-point one.
typedef union {
    float value;
    int32_t bits;
} magnitude;

INLINE int32_t larger(int32_t bits, float sample) {
    int32_t other = (magnitude){.value = __builtin_fabsf(sample)}.bits;
    return other > bits ? other : bits;
}

CLONED float peak(const float *samples, size_t count) {
    int32_t largest = 0;
    for (size_t i = 0; i < count; i++) largest = larger(largest, samples[i]);
    return (magnitude){.bits = largest}.value;
}

float wavecrest_peak(const float *samples, size_t count) { return peak(samples, count); }

INLINE float peak_through(const float *samples, size_t count, const float *taps, int tap_count) {
    int32_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        float output = 0;
#pragma clang loop unroll(full)
        for (int tap = 0; tap < tap_count; tap++) output += taps[tap] * (samples + i)[-tap];
        largest = larger(largest, output);
    }
    return (magnitude){.bits = largest}.value;
}

CLONED float filtered_peak(const float *samples, size_t count, const float *taps, size_t tap_count) {
    return tap_count == 12 ? peak_through(samples, count, taps, 12)
                           : peak_through(samples, count, taps, 24);
}

float wavecrest_filtered_peak(const float *samples, size_t count, const float *taps, size_t tap_count) {
    return filtered_peak(samples, count, taps, tap_count);
}
