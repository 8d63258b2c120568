#include "wavecrest_signal.h"

double wavecrest_sum_of_squares(const float *samples, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += (double)samples[i] * samples[i];
    return sum;
}
