#include "heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

static const uintptr_t huge_page = 2 << 20;
static char *huge_pages;

void wavecrest_reserve_heap(size_t size) {
    // One arena, so that every thread draws on the reserve.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 2 * size);
    mallopt(M_TRIM_THRESHOLD, 2 * size);
    char *volatile reserve = malloc(size);
    if (!reserve) return;
    uintptr_t start = ((uintptr_t)reserve + huge_page - 1) & ~(huge_page - 1);
    madvise((void *)start, (uintptr_t)reserve + size - start, MADV_HUGEPAGE);
    huge_pages = (char *)start;
    free(reserve);
    mallopt(M_MMAP_THRESHOLD, 192 << 10);
}

void wavecrest_touch_heap(size_t size) {
    // One page at a time, since other threads cannot map memory meanwhile. An older kernel refuses
    // this, and the pages then come when they are used.
    for (size_t done = 0; huge_pages && done < size; done += huge_page)
        madvise(huge_pages + done, huge_page, MADV_POPULATE_WRITE);
}

void wavecrest_return_large_blocks(size_t size) {
    // Setting a threshold also stops glibc from raising it, up to 32 MB, as blocks are freed.
    mallopt(M_MMAP_THRESHOLD, size);
    mallopt(M_TRIM_THRESHOLD, 2 * size);
    // Each arena keeps free memory of its own, and by default there are eight for each core.
    mallopt(M_ARENA_MAX, 4);
}

void wavecrest_release_free_memory(void) { malloc_trim(0); }
