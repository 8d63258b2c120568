#include "finding.h"

#include <string.h>

ssize_t wavecrest_find(const void *bytes, size_t size, const void *needle, size_t length) {
    const char *found = size > 0 ? memmem(bytes, size, needle, length) : NULL;
    return found ? found - (const char *)bytes : -1;
}

ssize_t wavecrest_find_short(const void *bytes, size_t size, const void *needle, size_t length) {
    if (length == 0 || size < length) return -1;
    const char *start = bytes, *end = start + size - length + 1, *wanted = needle;
    for (const char *at = start; (at = memchr(at, wanted[0], end - at)); at++)
        if (memcmp(at, wanted, length) == 0) return at - start;
    return -1;
}
