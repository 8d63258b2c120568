#include "processors.h"

#include <sched.h>

int wavecrest_usable_processors(void) {
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

int wavecrest_current_processor(void) { return sched_getcpu(); }

void wavecrest_leave_processor(int crowded, int steps) {
    cpu_set_t allowed, next;
    if (crowded < 0 || sched_getcpu() != crowded) return;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    int processor = crowded;
    while (steps > 0) {
        processor = (processor + 1) % CPU_SETSIZE;
        if (CPU_ISSET(processor, &allowed)) steps--;
    }
    CPU_ZERO(&next);
    CPU_SET(processor, &next);
    sched_setaffinity(0, sizeof next, &next);
    sched_setaffinity(0, sizeof allowed, &allowed);
}
