// A real FFT of eight windows at once. Each lane holds its own window, so every step is plain
// arithmetic on whole vectors, and only the loading has to shuffle.
#include "lanes.h"

typedef struct {
    lanes re, im;
} point;

INLINE point add(point a, point b) { return (point){a.re + b.re, a.im + b.im}; }
INLINE point subtract(point a, point b) { return (point){a.re - b.re, a.im - b.im}; }
INLINE point times_minus_i(point a) { return (point){a.im, -a.re}; }

INLINE point rotate(point a, const float *twiddle) {
    return (point){a.re * twiddle[0] - a.im * twiddle[1], a.re * twiddle[1] + a.im * twiddle[0]};
}

/// Turns four samples of each of eight windows into four vectors. Row r holds window r in its low
/// half and window r + 4 in its high half, so that no shuffle has to cross the middle.
INLINE void load_four(const float *const *windows, size_t at, const float *taper, lanes *out) {
    typedef float half __attribute__((vector_size(16), aligned(4)));
    lanes row[4];
#pragma clang loop unroll(full)
    for (int r = 0; r < 4; r++) {
        row[r] = __builtin_shufflevector(*(const half *)(windows[r] + at),
                                         *(const half *)(windows[r + 4] + at), 0, 1, 2, 3, 4, 5, 6, 7);
    }
    lanes a = __builtin_shufflevector(row[0], row[1], 0, 8, 1, 9, 4, 12, 5, 13);
    lanes b = __builtin_shufflevector(row[0], row[1], 2, 10, 3, 11, 6, 14, 7, 15);
    lanes c = __builtin_shufflevector(row[2], row[3], 0, 8, 1, 9, 4, 12, 5, 13);
    lanes d = __builtin_shufflevector(row[2], row[3], 2, 10, 3, 11, 6, 14, 7, 15);
    out[at] = __builtin_shufflevector(a, c, 0, 1, 8, 9, 4, 5, 12, 13) * taper[at];
    out[at + 1] = __builtin_shufflevector(a, c, 2, 3, 10, 11, 6, 7, 14, 15) * taper[at + 1];
    out[at + 2] = __builtin_shufflevector(b, d, 0, 1, 8, 9, 4, 5, 12, 13) * taper[at + 2];
    out[at + 3] = __builtin_shufflevector(b, d, 2, 3, 10, 11, 6, 7, 14, 15) * taper[at + 3];
}

/// Two steps of decimation in frequency, on four points that lie `gap` apart.
INLINE void butterfly(point *x, size_t gap, const float *twiddles, size_t turn) {
    point sum_ac = add(x[0], x[2 * gap]), rest_ac = subtract(x[0], x[2 * gap]);
    point sum_bd = add(x[gap], x[3 * gap]), rest_bd = times_minus_i(subtract(x[gap], x[3 * gap]));
    point b = subtract(sum_ac, sum_bd), c = add(rest_ac, rest_bd), d = subtract(rest_ac, rest_bd);
    if (turn != 0) {
        b = rotate(b, twiddles + 4 * turn);
        c = rotate(c, twiddles + 2 * turn);
        d = rotate(d, twiddles + 6 * turn);
    }
    x[0] = add(sum_ac, sum_bd), x[gap] = b, x[2 * gap] = c, x[3 * gap] = d;
}

/// The last three steps, when their number is odd.
INLINE void transform_eight(point *x, const float *twiddles, size_t size) {
    butterfly(x, 2, twiddles, 0);
    butterfly(x + 1, 2, twiddles, size / 8);
#pragma clang loop unroll(full)
    for (int i = 0; i < 8; i += 2) {
        point a = x[i], b = x[i + 1];
        x[i] = add(a, b), x[i + 1] = subtract(a, b);
    }
}

/// Transforms `size` / 2 complex points in place, leaving them in bit-reversed order. A block is
/// split just before its first leaf is reached: depth first, which keeps the work in the cache.
INLINE void transform(point *restrict x, const float *restrict twiddles, size_t size) {
    size_t count = size / 2, leaf = __builtin_ctzl(count) % 2 ? 8 : 4;
    for (size_t at = 0; at < count; at += leaf) {
        for (size_t span = count, step = 2; span > leaf; span /= 4, step *= 4) {
            if (at & (span - 1)) continue;
            butterfly(x + at, span / 4, twiddles, 0);
            for (size_t j = 1; j < span / 4; j++) butterfly(x + at + j, span / 4, twiddles, j * step);
        }
        if (leaf == 8) {
            transform_eight(x + at, twiddles, size);
        } else {
            butterfly(x + at, 1, twiddles, 0);
        }
    }
}

/// Even samples went in as real parts and odd ones as imaginary parts. This separates their
/// spectra again, and joins them into the bins k and `size` / 2 - k of the real transform.
INLINE void add_bins(wavecrest_fft fft, float gain, lanes *restrict power) {
    const point *x = (const point *)fft.work;
    size_t count = fft.size / 2;
    lanes lowest = x[0].re + x[0].im, highest = x[0].re - x[0].im;
    power[0] += 2 * gain * lowest * lowest;
    power[count] += 2 * gain * highest * highest;
    power[count / 2] += 4 * gain * (x[1].re * x[1].re + x[1].im * x[1].im);
    for (size_t k = 1; k < count / 2; k++) {
        point a = x[fft.reversed[k]], b = x[fft.reversed[count - k]];
        b.im = -b.im;
        point even = add(a, b), odd = rotate(times_minus_i(subtract(a, b)), fft.twiddles + 2 * k);
        point low = add(even, odd), high = subtract(even, odd);
        power[k] += gain * (low.re * low.re + low.im * low.im);
        power[count - k] += gain * (high.re * high.re + high.im * high.im);
    }
}

CLONED void add_power(const wavecrest_fft *plan, const float *samples, const ptrdiff_t *starts,
                      float gain, float *power) {
    wavecrest_fft fft = *plan;
    const float *windows[WAVECREST_LANES];
    for (int lane = 0; lane < WAVECREST_LANES; lane++) windows[lane] = samples + starts[lane];
    for (size_t at = 0; at < fft.size; at += 4) load_four(windows, at, fft.taper, (lanes *)fft.work);
    transform((point *)fft.work, fft.twiddles, fft.size);
    add_bins(fft, gain, (lanes *)power);
}

void wavecrest_add_power(const wavecrest_fft *fft, const float *samples, const ptrdiff_t *starts,
                         float gain, float *power) {
    add_power(fft, samples, starts, gain, power);
}

CLONED void sum_bands(const lanes *power, const wavecrest_band *bands, size_t count, lanes *sums) {
    for (size_t i = 0; i < count; i++) {
        wavecrest_band band = bands[i];
        lanes sum = power[band.first] * band.first_share + power[band.last] * band.last_share;
        for (size_t k = band.first + 1; k < band.last; k++) sum += power[k];
        sums[i] = sum;
    }
}

void wavecrest_sum_bands(const float *power, const wavecrest_band *bands, size_t count, float *sums) {
    sum_bands((const lanes *)power, bands, count, (lanes *)sums);
}
