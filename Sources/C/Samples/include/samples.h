// The loops between a decoder and a sink. They are C because Swift cannot choose instructions at
// run time.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// 16-bit samples as floats, of which 1 is full scale.
void wavecrest_widen(float *target, const int16_t *source, size_t count);

/// The sum of the squares, added in no set order.
float wavecrest_energy(const float *samples, size_t count);

/// The same, of the samples as `wavecrest_widen` would give them.
float wavecrest_integer_energy(const int16_t *samples, size_t count);
