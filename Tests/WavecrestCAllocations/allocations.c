// Stands in front of glibc's allocator in the test runner, and counts.
#include "allocations.h"

#include <errno.h>
#include <stddef.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t items, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static _Thread_local long count __attribute__((tls_model("initial-exec")));

long wavecrest_allocation_count(void) { return count; }

void *malloc(size_t size) { return count++, __libc_malloc(size); }

void *calloc(size_t items, size_t size) { return count++, __libc_calloc(items, size); }

void *realloc(void *block, size_t size) { return count++, __libc_realloc(block, size); }

int posix_memalign(void **block, size_t alignment, size_t size) {
    count++;
    *block = __libc_memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}
