// The inner loops of WavecrestSignal. They are C so that each can be compiled for several
// instruction sets, of which the best is picked when the program starts.
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "wavecrest_crossover.h"

#pragma clang assume_nonnull begin

/// Windows are transformed this many at a time, one in each lane of a vector. An array "in lanes"
/// holds this many floats for each of its elements, and is aligned to 32 bytes.
#define WAVECREST_LANES 8

typedef struct {
    /// Samples in a window: a power of two, 16 or more.
    size_t size;
    /// `size` weights.
    const float *taper;
    /// The real and imaginary parts of exp(-2πik / size), for each k below `size`.
    const float *twiddles;
    /// Each number below `size` / 2, with its bits reversed.
    const uint32_t *reversed;
    /// Room for `size` elements, in lanes.
    float *work;
} wavecrest_fft;

/// Transforms the windows that begin at `samples + starts[lane]`, and adds `gain` × |2X|² to each
/// of the `size` / 2 + 1 bins of `power`, in lanes. The first and last bins get half of that.
void wavecrest_add_power(const wavecrest_fft *fft, const float *samples, const ptrdiff_t *starts,
                         float gain, float *power);

/// The bins from `first` to `last`, of which the outer two count only in part.
typedef struct {
    uint32_t first, last;
    float first_share, last_share;
} wavecrest_band;

/// Sums the bins of `power` into `count` bands. Both arrays are in lanes.
void wavecrest_sum_bands(const float *power, const wavecrest_band *bands, size_t count, float *sums);

/// Copies every `stride`th sample. NaN becomes 0, and so do values too small to square; values too
/// large to square are clamped.
void wavecrest_copy_channel(const float *source, size_t stride, size_t count, float *target);

double wavecrest_sum(const float *samples, size_t count);
double wavecrest_dot(const float *left, const float *right, size_t count);
float wavecrest_peak(const float *samples, size_t count);

/// Sets `target` to `left` × `left_gain` − `right` × `right_gain`.
void wavecrest_subtract(const float *left, float left_gain, const float *right, float right_gain,
                        size_t count, float *target);

/// The largest magnitude among `count` outputs of a filter of 12 or 24 taps. Output i is made from
/// sample i and those before it, so `tap_count` - 1 must be readable before `samples` too.
float wavecrest_filtered_peak(const float *samples, size_t count, const float *taps, size_t tap_count);

#pragma clang assume_nonnull end
