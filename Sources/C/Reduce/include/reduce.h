// The inner loops of every measurement, on the records of `LevelRecords` in WavecrestWaveform.
// They are C because Swift cannot choose instructions at run time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Makes `count` records that have measured nothing.
void wavecrest_clear(void *records, size_t count, size_t channels);

/// Measures interleaved frames into consecutive records: `first` frames go into the first record,
/// and `each` frames into every later one.
/// The samples are floats, or integers of 16 bits. Gives the sum of their squares.
float wavecrest_reduce(void *records, const void *samples, bool are_integers, size_t frames,
                       size_t channels, size_t first, size_t each);

/// Merges `count` records into coarser ones, grouped as `wavecrest_reduce` groups frames.
void wavecrest_merge(void *records, const void *sources, size_t count, size_t channels,
                     size_t first, size_t each);
