#include "reduce.h"

#include <math.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GLIBC__)
#define BEST_INSTRUCTIONS __attribute__((target_clones("avx2", "default")))
#else
#define BEST_INSTRUCTIONS
#endif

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

static inline void widen(extent *channel, float min, float max, float energy) {
    channel->min = MIN(min, channel->min);
    channel->max = MAX(max, channel->max);
    channel->energy += energy;
}

// Mono or stereo, eight samples at a time. Gives the span of the channels' sum.
BEST_INSTRUCTIONS
static span reduce_octets(extent *extents, const octet *samples, size_t count, size_t channels) {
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
static inline int16_t integer_mean(float sum, size_t channels) {
    double mean = (double)sum * 32768 / channels;
    return mean > -32768 ? (mean < 32767 ? (int16_t)mean : 32767) : -32768;
}

void wavecrest_reduce(void *record, const float *samples, size_t frames, size_t channels) {
    if (frames == 0) return;
    extent *extents = record;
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
    mix *mixed = (mix *)(extents + channels);
    int16_t low = integer_mean(sums.min, channels), high = integer_mean(sums.max, channels);
    mixed->min = MIN(low, mixed->min), mixed->max = MAX(high, mixed->max);
}
