// Where `needle` first occurs in `bytes`, or -1.
#pragma once

#include <sys/types.h>

/// Takes time in proportion to `size`, whatever the needle, so a client may choose the needle.
ssize_t wavecrest_find(const void *bytes, size_t size, const void *needle, size_t length);

/// For a needle of a few bytes, in compressed data: there it is several times as fast.
ssize_t wavecrest_find_short(const void *bytes, size_t size, const void *needle, size_t length);
