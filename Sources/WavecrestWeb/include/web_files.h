#pragma once

#include <stddef.h>

/// A file of the player, the embed page or the playground, compiled into the program.
typedef struct {
    /// Its path under `files/`, such as `player/stage.js`.
    const char *name;
    const unsigned char *bytes;
    size_t size;
} wavecrest_web_file;

size_t wavecrest_web_file_count(void);

/// The file at `index`, or one that is all zeros when `index` is past the last.
wavecrest_web_file wavecrest_web_file_at(size_t index);
