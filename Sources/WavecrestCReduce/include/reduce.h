// The inner loop of every measurement. It is C because Swift cannot choose instructions at run time.
#pragma once

#include <stddef.h>

/// Folds interleaved frames into one record, as `Records` in WavecrestWaveform lays it out.
void wavecrest_reduce(void *record, const float *samples, size_t frames, size_t channels);
