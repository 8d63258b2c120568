// Process calls that Swift's Glibc module lacks, or that need C's macros.
#pragma once

#include <stddef.h>
#include <sys/types.h>

enum { WAVECREST_MAX_PASSED = 4 };

/// The process's arguments, ending with NULL.
char *const *wavecrest_arguments(void);

/// Starts a program with no environment, default signals and a process group of its own.
/// `descriptors[i]` becomes its descriptor i, or /dev/null if negative. Gives its id, or -1.
pid_t wavecrest_spawn(const char *path, char *const *arguments, const int *descriptors, int count);

/// As fork. The child has no environment, a process group of its own, `descriptor` at `place`,
/// and /dev/null below that.
pid_t wavecrest_fork(int descriptor, int place);

/// Closes every descriptor from `first` up.
void wavecrest_close_from(int first);

/// A pipe that is closed on exec, with `capacity` bytes of buffer if the system allows as many.
int wavecrest_pipe(int ends[2], int capacity);

/// Sends bytes, and descriptors with them, over a Unix socket.
ssize_t wavecrest_send_descriptors(int socket, const void *bytes, size_t size,
                                   const int *descriptors, int count);

/// Receives bytes, and up to WAVECREST_MAX_PASSED descriptors if `descriptors` is not null.
ssize_t wavecrest_receive_descriptors(int socket, void *bytes, size_t size, int *descriptors,
                                      int *count);
