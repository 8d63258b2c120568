#pragma once
#include <stddef.h>

double wavecrest_sum_of_squares(const float *samples, size_t count);
