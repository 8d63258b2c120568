// The allocator's settings.
#pragma once

#include <stddef.h>

/// Takes the first `size` bytes from huge pages. Large blocks past that go back when freed.
void wavecrest_reserve_heap(size_t size);
void wavecrest_release_free_memory(void);
