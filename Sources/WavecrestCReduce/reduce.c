#include "reduce.h"

#include <math.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GLIBC__)
#define BEST_INSTRUCTIONS __attribute__((target_clones("avx2", "default")))
#else
#define BEST_INSTRUCTIONS
#endif

// So that each clone gets a copy in its own instructions.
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

// Eight lanes down to two: the even samples and the odd ones.
#define FOLD(operation, lanes) \
    ({ quad half = operation(lanes.lo, lanes.hi); (pair)operation(half.lo, half.hi); })

INLINED size_t stride(size_t channels) { return channels * sizeof(extent) + sizeof(mix); }
INLINED mix *mix_of(const void *record, size_t channels) {
    return (mix *)((extent *)record + channels);
}

INLINED void widen(extent *channel, float min, float max, float energy) {
    channel->min = MIN(min, channel->min);
    channel->max = MAX(max, channel->max);
    channel->energy += energy;
}

// Mono or stereo, eight samples at a time. Gives the span of the channels' sum.
INLINED span reduce_octets(extent *extents, const octet *samples, size_t count, size_t channels) {
    octet min = INFINITY, max = -INFINITY, energy = 0, sum_min = INFINITY, sum_max = -INFINITY;
    for (size_t index = 0; index < count; index++) {
        octet lanes = samples[index], sum = lanes + lanes.s10325476;
        min = MIN(lanes, min), max = MAX(lanes, max), energy += lanes * lanes;
        sum_min = MIN(sum, sum_min), sum_max = MAX(sum, sum_max);
    }
    pair low = FOLD(MIN, min), high = FOLD(MAX, max), total = FOLD(ADD, energy);
    widen(&extents[0], low.x, high.x, total.x);
    widen(&extents[channels - 1], low.y, high.y, total.y);
    if (channels == 1) return (span){MIN(low.x, low.y), MAX(high.x, high.y)};
    return (span){FOLD(MIN, sum_min).x, FOLD(MAX, sum_max).x};
}

// The integer mean of 16-bit samples, truncated toward zero. Their sum is exact as a float.
INLINED int16_t integer_mean(float sum, size_t channels) {
    double mean = (double)sum * 32768 / channels;
    return mean > -32768 ? (mean < 32767 ? (int16_t)mean : 32767) : -32768;
}

INLINED void reduce_record(extent *extents, const float *samples, size_t frames, size_t channels) {
    span sums = {INFINITY, -INFINITY};
    size_t count = frames * channels, done = 0;
    if (channels <= 2 && count >= 8) {
        sums = reduce_octets(extents, (const octet *)samples, count / 8, channels);
        done = count / 8 * 8;
    }
    while (done < count) {
        float sum = 0;
        for (size_t channel = 0; channel < channels; channel++) {
            float sample = samples[done++];
            widen(&extents[channel], sample, sample, sample * sample);
            sum += sample;
        }
        sums.min = MIN(sum, sums.min), sums.max = MAX(sum, sums.max);
    }
    // The mean rises with the sum, so only the two extremes need dividing.
    mix *mixed = mix_of(extents, channels);
    int16_t low = integer_mean(sums.min, channels), high = integer_mean(sums.max, channels);
    mixed->min = MIN(low, mixed->min), mixed->max = MAX(high, mixed->max);
}

BEST_INSTRUCTIONS
static void reduce(void *records, const float *samples, size_t frames, size_t channels,
                   size_t first, size_t each) {
    for (size_t room = first; frames > 0; room = each) {
        size_t taken = MIN(room, frames);
        // A constant lets the compiler write the usual case out.
        if (channels == 2) reduce_record(records, samples, taken, 2);
        else reduce_record(records, samples, taken, channels);
        records += stride(channels), samples += taken * channels, frames -= taken;
    }
}

// Clones can be called only from the file that has them.
void wavecrest_reduce(void *records, const float *samples, size_t frames, size_t channels,
                      size_t first, size_t each) {
    reduce(records, samples, frames, channels, first, each);
}

void wavecrest_merge(void *records, const void *sources, size_t count, size_t channels,
                     size_t first, size_t each) {
    for (size_t room = first; count > 0; room = each) {
        size_t taken = MIN(room, count);
        for (size_t channel = 0; channel < channels; channel++) {
            extent merged = ((extent *)records)[channel];
            for (size_t index = 0; index < taken; index++) {
                extent source = ((const extent *)(sources + index * stride(channels)))[channel];
                widen(&merged, source.min, source.max, source.energy);
            }
            ((extent *)records)[channel] = merged;
        }
        mix *mixed = mix_of(records, channels), merged = *mixed;
        for (size_t index = 0; index < taken; index++) {
            mix source = *mix_of(sources + index * stride(channels), channels);
            merged = (mix){MIN(source.min, merged.min), MAX(source.max, merged.max)};
        }
        *mixed = merged;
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
