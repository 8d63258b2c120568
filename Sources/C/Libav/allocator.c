#include "wavecrest_libav.h"

#include <malloc.h>

void wavecrest_libav_tune_allocator(void) {
    // Aligned allocations pass by each thread's cache, so with one arena the threads would queue.
    mallopt(M_ARENA_MAX, 8);
    // They also leave small scraps, which the fast bins would have to merge again and again.
    mallopt(M_MXFAST, 0);
}
