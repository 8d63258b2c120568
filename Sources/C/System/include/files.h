// File calls that Swift's Glibc module lacks.
#pragma once

/// A file in memory, closed on exec, or -1.
int wavecrest_memory_file(const char *name);
