// The allocator's settings.
#pragma once

#include <stddef.h>

/// Takes the first `size` bytes from huge pages. Large blocks past that go back when freed.
void wavecrest_reserve_heap(size_t size);
/// Faults in the first `size` bytes of that reserve. Other threads may be using them.
void wavecrest_touch_heap(size_t size);
/// Makes blocks of `size` bytes or more go back to the system when they are freed.
void wavecrest_return_large_blocks(size_t size);
void wavecrest_release_free_memory(void);
