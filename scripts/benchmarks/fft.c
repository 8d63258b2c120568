// Times Wavecrest's spectrum kernels against FFTW, which is a peer here and no part of the product.
//
//   clang -O2 -I Sources/C/Signal/include scripts/benchmarks/fft.c \
//       Sources/C/Signal/*.c -lfftw3f -lm -o fft && ./fft
//
// Wavecrest takes half-overlapping windows from a long run of samples, tapers and transforms them,
// and sums their power into 32 bands. FFTW only transforms, the same window each time, with its
// best plan. It prints the nanoseconds for one window, as JSON, and fails if the two disagree.
#include <fftw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "wavecrest_signal.h"

enum { SIZE = 1024, HOP = SIZE / 2, BINS = HOP + 1, BANDS = 32, LANES = WAVECREST_LANES };
enum { WINDOWS = 4096, ROUNDS = 41 };

static float samples[(WINDOWS + 1) * HOP], taper[SIZE], twiddles[2 * SIZE];
static _Alignas(64) float queue[(LANES + 1) * HOP], work[SIZE * LANES];
static _Alignas(64) float power[BINS * LANES], sums[BANDS * LANES];
static uint32_t reversed[HOP];
static wavecrest_band bands[BANDS];
static ptrdiff_t starts[LANES];

static void prepare(void) {
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) samples[i] = drand48() - 0.5;
    for (int i = 0; i < SIZE; i++) {
        double angle = 2 * M_PI * i / SIZE;
        taper[i] = 0.5 - 0.5 * cos(angle);
        twiddles[2 * i] = cos(angle), twiddles[2 * i + 1] = -sin(angle);
    }
    for (int i = 1; i < HOP; i++) reversed[i] = reversed[i / 2] / 2 + i % 2 * (HOP / 2);
    for (int lane = 0; lane < LANES; lane++) starts[lane] = lane * HOP;
    for (int i = 0; i < BANDS; i++) {
        double low = 40 * pow(400, (double)i / BANDS) / 44100 * SIZE;
        bands[i] = (wavecrest_band){lround(low), lround(low * pow(400, 1.0 / BANDS)), 0.5, 0.5};
    }
}

/// The steps that a spectrogram takes for each batch of windows.
static void run_wavecrest(void) {
    wavecrest_fft fft = {SIZE, taper, twiddles, reversed, work};
    for (int window = 0; window < WINDOWS; window += LANES) {
        memcpy(queue, queue + LANES * HOP, HOP * sizeof *queue);
        wavecrest_copy_channel(samples + (window + 1) * HOP, 1, LANES * HOP, queue + HOP);
        memset(power, 0, sizeof power);
        wavecrest_add_power(&fft, queue, starts, 1, power);
        wavecrest_sum_bands(power, bands, BANDS, sums);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static int ascending(const void *a, const void *b) {
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

static double median(double *times) {
    qsort(times, ROUNDS, sizeof *times, ascending);
    return times[ROUNDS / 2] / WINDOWS;
}

int main(void) {
    prepare();
    float *input = fftwf_alloc_real(SIZE);
    fftwf_complex *output = fftwf_alloc_complex(BINS);
    fftwf_plan plan = fftwf_plan_dft_r2c_1d(SIZE, input, output, FFTW_PATIENT);
    for (int i = 0; i < SIZE; i++) input[i] = samples[(WINDOWS - 1) * HOP + i] * taper[i];

    double ours[ROUNDS], theirs[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        run_wavecrest();
        double middle = now();
        for (int window = 0; window < WINDOWS; window++) fftwf_execute(plan);
        ours[round] = middle - start, theirs[round] = now() - middle;
    }

    for (int bin = 1; bin < HOP; bin++) {
        float expected = 4 * (output[bin][0] * output[bin][0] + output[bin][1] * output[bin][1]);
        if (fabsf(power[bin * LANES + LANES - 1] - expected) < 0.01f) continue;
        fprintf(stderr, "Wavecrest and FFTW disagree on bin %d.\n", bin);
        return 1;
    }
    printf("{\"wavecrest\": %.0f, \"fftw\": %.0f}\n", median(ours), median(theirs));
    return 0;
}
