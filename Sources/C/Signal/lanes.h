#pragma once
#include "wavecrest_signal.h"

// Arm always has its vector instructions, so only x86 needs a choice.
#if defined(__x86_64__)
#define CLONED static __attribute__((target_clones("fma", "default")))
#else
#define CLONED static
#endif

// Helpers are forced inline, so that each clone compiles them for its own instruction set. The
// warning below concerns vectors passed in real calls, which therefore never happen.
#define INLINE static inline __attribute__((always_inline))
#pragma clang diagnostic ignored "-Wpsabi"

typedef float lanes __attribute__((vector_size(4 * WAVECREST_LANES)));
