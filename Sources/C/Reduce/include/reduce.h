// The inner loops of every measurement, on records as `Records` in WavecrestWaveform lays them out.
// They are C because Swift cannot choose instructions at run time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Makes `count` records that have measured nothing.
void wavecrest_clear(void *records, size_t count, size_t channels);

/// Folds interleaved frames into a row of records: `first` into the first, and `each` into the rest.
/// The samples are floats, or integers of 16 bits. Gives the sum of their squares.
float wavecrest_reduce(void *records, const void *samples, bool are_integers, size_t frames,
                       size_t channels, size_t first, size_t each);

/// The same, for `count` records in place of frames.
void wavecrest_merge(void *records, const void *sources, size_t count, size_t channels,
                     size_t first, size_t each);
