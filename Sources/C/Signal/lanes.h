#pragma once
#include "wavecrest_signal.h"

// Arm always has its vector instructions, so only x86 needs a choice.
#if defined(__x86_64__)
#define CLONED static __attribute__((target_clones("fma", "default")))
#else
#define CLONED static
#endif

// Helpers are inlined so that they take on the instruction set of each clone. No vector is ever
// passed in a real call, then, which is all that this warning is about.
#define INLINE static inline __attribute__((always_inline))
#pragma clang diagnostic ignored "-Wpsabi"

typedef float lanes __attribute__((vector_size(4 * WAVECREST_LANES)));
