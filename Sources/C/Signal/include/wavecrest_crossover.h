// Splits two channels at a time into low, mid and high frequencies, and sums the energy of each.
#pragma once
#include <stddef.h>

#pragma clang assume_nonnull begin

/// Four second-order filters in a row. Each of the eight lanes is one band of one channel: low, mid,
/// high and an unused one for the first channel, and then the same for the second.
typedef struct {
    struct {
        float a1[8], a2[8], a3[8], input[8], bandpass[8], lowpass[8];
        float first_state[8], second_state[8];
    } stages[4];
} wavecrest_crossover;

/// Filters at rest. `low` and `high` are fractions of the sample rate, above 0 and below 0.5.
wavecrest_crossover wavecrest_crossover_make(double low, double high);

/// Filters `count` samples of two channels, which lie `stride` floats apart, and adds the squares
/// of each lane's output to the eight `energies`.
void wavecrest_crossover_run(wavecrest_crossover *crossover, const float *first, const float *second,
                             size_t stride, size_t count, float *energies);

#pragma clang assume_nonnull end
