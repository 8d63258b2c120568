// libsoxr, loaded only to compare files of different sample rates. Linking it would bring OpenMP's
// runtime into the start-up of every command.
#pragma once

#include <soxr.h>
#include <stdbool.h>

#define WAVECREST_SOXR_FUNCTIONS(X) X(soxr_create) X(soxr_process) X(soxr_delete)

#define WAVECREST_SOXR_FIELD(name) __typeof__(name) *name;
typedef struct { WAVECREST_SOXR_FUNCTIONS(WAVECREST_SOXR_FIELD) } wavecrest_soxr;

/// False if the library, or a function of it, is missing.
bool wavecrest_soxr_load(wavecrest_soxr *functions);
