// The filters are fourth-order Butterworth, whose low-pass and high-pass together keep the energy
// of the signal. Each is two state-variable filters, a form that stays accurate in single precision
// even for a crossover far below the sample rate.
#include "wavecrest_crossover.h"

#include <math.h>

#include "lanes.h"

enum kind { PASS, LOWPASS, HIGHPASS };

static void set_stage(wavecrest_crossover *crossover, int stage, int lane, enum kind kind,
                      double frequency) {
    // The damping of the two halves of a fourth-order Butterworth filter.
    double damping = 2 * cos(M_PI * (stage % 2 ? 3 : 1) / 8);
    double gain = tan(M_PI * frequency);
    double a1 = 1 / (1 + gain * (gain + damping));
    __auto_type filter = &crossover->stages[stage];
    filter->a1[lane] = a1;
    filter->a2[lane] = a1 * gain;
    filter->a3[lane] = a1 * gain * gain;
    filter->input[lane] = kind == LOWPASS ? 0 : 1;
    filter->bandpass[lane] = kind == HIGHPASS ? -damping : 0;
    filter->lowpass[lane] = kind == LOWPASS ? 1 : kind == HIGHPASS ? -1 : 0;
}

wavecrest_crossover wavecrest_crossover_make(double low, double high) {
    wavecrest_crossover crossover = {0};
    for (int stage = 0; stage < 4; stage++) {
        // The first two stages cut at `low`, and the last two at `high`.
        int at_low = stage < 2;
        double frequency = at_low ? low : high;
        for (int lane = 0; lane < 8; lane += 4) {
            set_stage(&crossover, stage, lane, at_low ? LOWPASS : PASS, frequency);
            set_stage(&crossover, stage, lane + 1, at_low ? HIGHPASS : LOWPASS, frequency);
            set_stage(&crossover, stage, lane + 2, HIGHPASS, frequency);
        }
    }
    return crossover;
}

/// Eight floats as one vector, wherever they lie.
typedef lanes unaligned_lanes __attribute__((aligned(4), may_alias));
#define VECTOR(floats) (*(unaligned_lanes *)(floats))

/// In silence a state dies away into subnormal numbers, which are very slow. So it is cut to zero.
INLINE void cut_tiny(float *state) {
    for (int lane = 0; lane < 8; lane++) state[lane] = fabsf(state[lane]) < 1e-12f ? 0 : state[lane];
}

CLONED void run(wavecrest_crossover *crossover, const float *first, const float *second,
                size_t stride, size_t count, float *energies) {
    lanes s1[4], s2[4], sum = VECTOR(energies);
    for (int stage = 0; stage < 4; stage++) {
        s1[stage] = VECTOR(crossover->stages[stage].first_state);
        s2[stage] = VECTOR(crossover->stages[stage].second_state);
    }
    for (size_t index = 0; index < count; index++) {
        float one = first[index * stride], other = second[index * stride];
        lanes x = {one, one, one, one, other, other, other, other};
#pragma clang loop unroll(full)
        for (int stage = 0; stage < 4; stage++) {
            __auto_type filter = &crossover->stages[stage];
            lanes a2 = VECTOR(filter->a2), difference = x - s2[stage];
            lanes band = a2 * difference + VECTOR(filter->a1) * s1[stage];
            lanes low = VECTOR(filter->a3) * difference + (a2 * s1[stage] + s2[stage]);
            s1[stage] = 2 * band - s1[stage];
            s2[stage] = 2 * low - s2[stage];
            x = VECTOR(filter->lowpass) * low + (VECTOR(filter->bandpass) * band + VECTOR(filter->input) * x);
        }
        sum += x * x;
    }
    for (int stage = 0; stage < 4; stage++) {
        VECTOR(crossover->stages[stage].first_state) = s1[stage];
        VECTOR(crossover->stages[stage].second_state) = s2[stage];
        cut_tiny(crossover->stages[stage].first_state);
        cut_tiny(crossover->stages[stage].second_state);
    }
    VECTOR(energies) = sum;
}

void wavecrest_crossover_run(wavecrest_crossover *crossover, const float *first, const float *second,
                             size_t stride, size_t count, float *energies) {
    run(crossover, first, second, stride, count, energies);
}
