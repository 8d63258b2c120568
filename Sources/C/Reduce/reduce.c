#include "reduce.h"

#include <math.h>

#if defined(__x86_64__) && defined(__GLIBC__)
#define BEST_INSTRUCTIONS __attribute__((target_clones("avx2", "default")))
#else
#define BEST_INSTRUCTIONS
#endif

// The main loops are compiled once for each instruction set, and each version is called a clone.
// Helpers are forced inline, so that each clone compiles them with its own instructions.
#define INLINED static inline __attribute__((always_inline))

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ADD(a, b) ((a) + (b))

typedef struct __attribute__((packed)) { float min, max, energy; } extent;
typedef struct __attribute__((packed)) { int16_t min, max; } mix;
typedef struct { float min, max; } span;

typedef float pair __attribute__((ext_vector_type(2)));
typedef float quad __attribute__((ext_vector_type(4)));
typedef float octet __attribute__((ext_vector_type(8), aligned(4)));
typedef int32_t words __attribute__((ext_vector_type(8)));
typedef uint32_t bits __attribute__((ext_vector_type(8)));
typedef int16_t shorts __attribute__((ext_vector_type(16), aligned(2)));

// The measurements of a run of mono or stereo: of its even samples (the left channel in stereo),
// of its odd samples, and of the sum of each pair.
typedef struct { pair min, max, energy; span sums; } findings;

// Both kinds of sample are measured this many at a time and added up in the same order, so that
// the same sound gives the same bits.
enum { round_size = 16 };

// Eight lanes down to two: the even ones and the odd ones.
#define FOLD(operation, lanes) \
    ({ quad half = operation((lanes).lo, (lanes).hi); (pair)operation(half.lo, half.hi); })

#define FLOATS(lanes) __builtin_convertvector(lanes, octet)

INLINED findings measure_floats(const octet *samples, size_t rounds) {
    octet min = INFINITY, max = -INFINITY, early = 0, late = 0, sum_min = min, sum_max = max;
    for (size_t round = 0; round < rounds; round++) {
        octet a = samples[2 * round], b = samples[2 * round + 1];
        octet low = MIN(a, b), high = MAX(a, b);
        octet sum = __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14) +
                    __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
        min = MIN(low, min), max = MAX(high, max), early += a * a, late += b * b;
        sum_min = MIN(sum, sum_min), sum_max = MAX(sum, sum_max);
    }
    pair low = FOLD(MIN, sum_min), high = FOLD(MAX, sum_max);
    return (findings){FOLD(MIN, min), FOLD(MAX, max), FOLD(ADD, early + late),
                      {MIN(low.x, low.y), MAX(high.x, high.y)}};
}

INLINED findings measure_integers(const shorts *samples, size_t rounds) {
    shorts min = INT16_MAX, max = INT16_MIN;
    words sum_min = INT32_MAX, sum_max = INT32_MIN;
    octet of_even = 0, of_odd = 0;
#pragma clang loop unroll_count(4)
    for (size_t round = 0; round < rounds; round++) {
        shorts lanes = samples[round];
        words even = (words)((bits)lanes << 16) >> 16, odd = (words)lanes >> 16, sum = even + odd;
        min = MIN(lanes, min), max = MAX(lanes, max);
        of_even += FLOATS(even) * FLOATS(even), of_odd += FLOATS(odd) * FLOATS(odd);
        sum_min = MIN(sum, sum_min), sum_max = MAX(sum, sum_max);
    }
    octet energy = __builtin_shufflevector(of_even, of_odd, 0, 8, 1, 9, 2, 10, 3, 11) +
                   __builtin_shufflevector(of_even, of_odd, 4, 12, 5, 13, 6, 14, 7, 15);
    octet lows = FLOATS(MIN(min.lo, min.hi)), highs = FLOATS(MAX(max.lo, max.hi));
    octet sum_lows = FLOATS(sum_min), sum_highs = FLOATS(sum_max);
    pair low = FOLD(MIN, sum_lows) * 0x1p-15f, high = FOLD(MAX, sum_highs) * 0x1p-15f;
    return (findings){FOLD(MIN, lows) * 0x1p-15f, FOLD(MAX, highs) * 0x1p-15f,
                      FOLD(ADD, energy) * 0x1p-30f, {MIN(low.x, low.y), MAX(high.x, high.y)}};
}

INLINED size_t stride(size_t channels) { return channels * sizeof(extent) + sizeof(mix); }

INLINED mix *mix_of(const void *record, size_t channels) {
    return (mix *)((extent *)record + channels);
}

INLINED void widen(extent *channel, float min, float max, float energy) {
    channel->min = MIN(min, channel->min);
    channel->max = MAX(max, channel->max);
    channel->energy += energy;
}

// The integer mean of 16-bit samples, truncated toward zero. Their sum is exact as a float.
INLINED int16_t integer_mean(float sum, size_t channels) {
    double mean = (double)sum * 32768 / channels, above = MAX(mean, -32768);
    return MIN(above, 32767);
}

INLINED float reduce_record(extent *extents, const void *samples, bool are_integers, size_t frames,
                            size_t channels) {
    float energy = 0;
    span sums = {INFINITY, -INFINITY};
    size_t count = frames * channels, rounds = channels <= 2 ? count / round_size : 0;
    if (rounds > 0) {
        findings found =
            are_integers ? measure_integers(samples, rounds) : measure_floats(samples, rounds);
        widen(&extents[0], found.min.x, found.max.x, found.energy.x);
        widen(&extents[channels - 1], found.min.y, found.max.y, found.energy.y);
        span of_mono = {MIN(found.min.x, found.min.y), MAX(found.max.x, found.max.y)};
        sums = channels == 1 ? of_mono : found.sums;
        energy = found.energy.x + found.energy.y;
    }
    for (size_t done = rounds * round_size; done < count;) {
        float sum = 0;
        for (size_t channel = 0; channel < channels; channel++, done++) {
            float sample = are_integers ? ((const int16_t *)samples)[done] * 0x1p-15f
                                        : ((const float *)samples)[done];
            widen(&extents[channel], sample, sample, sample * sample);
            sum += sample, energy += sample * sample;
        }
        sums.min = MIN(sum, sums.min), sums.max = MAX(sum, sums.max);
    }
    // The mean rises with the sum, so only the two extremes need dividing.
    mix *mixed = mix_of(extents, channels);
    int16_t low = integer_mean(sums.min, channels), high = integer_mean(sums.max, channels);
    mixed->min = MIN(low, mixed->min), mixed->max = MAX(high, mixed->max);
    return energy;
}

BEST_INSTRUCTIONS
static float reduce(void *records, const void *samples, bool are_integers, size_t frames,
                    size_t channels, size_t first, size_t each) {
    float energy = 0;
    size_t frame_size = channels * (are_integers ? sizeof(int16_t) : sizeof(float));
    for (size_t room = first; frames > 0; room = each) {
        size_t taken = MIN(room, frames);
        // Passing a constant lets the compiler specialise the loop for the usual case.
        if (channels == 2) energy += reduce_record(records, samples, are_integers, taken, 2);
        else energy += reduce_record(records, samples, are_integers, taken, channels);
        records += stride(channels), samples += taken * frame_size, frames -= taken;
    }
    return energy;
}

// Clones can be called only from the file that has them.
float wavecrest_reduce(void *records, const void *samples, bool are_integers, size_t frames,
                       size_t channels, size_t first, size_t each) {
    return reduce(records, samples, are_integers, frames, channels, first, each);
}

INLINED void merge_record(extent *restrict extents, const void *sources, size_t count,
                          size_t channels) {
    mix *mixed = mix_of(extents, channels);
    for (; count > 0; count--, sources += stride(channels)) {
        for (size_t channel = 0; channel < channels; channel++) {
            extent source = ((const extent *)sources)[channel];
            widen(&extents[channel], source.min, source.max, source.energy);
        }
        mix source = *mix_of(sources, channels);
        mixed->min = MIN(source.min, mixed->min), mixed->max = MAX(source.max, mixed->max);
    }
}

void wavecrest_merge(void *records, const void *sources, size_t count, size_t channels,
                     size_t first, size_t each) {
    for (size_t room = first; count > 0; room = each) {
        size_t taken = MIN(room, count);
        if (channels == 2) merge_record(records, sources, taken, 2);
        else merge_record(records, sources, taken, channels);
        records += stride(channels), sources += taken * stride(channels), count -= taken;
    }
}

void wavecrest_clear(void *records, size_t count, size_t channels) {
    for (; count > 0; count--, records += stride(channels)) {
        for (size_t channel = 0; channel < channels; channel++)
            ((extent *)records)[channel] = (extent){INFINITY, -INFINITY, 0};
        *mix_of(records, channels) = (mix){INT16_MAX, INT16_MIN};
    }
}
