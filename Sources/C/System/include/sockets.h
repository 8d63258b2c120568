// Socket and epoll calls that Swift's Glibc module lacks. Each returns -1 and sets errno on failure.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/// What has happened to a watched descriptor. If nothing is set, it has room to send.
typedef struct {
    uint64_t token;
    bool readable;
    /// The peer will send no more.
    bool ended;
    /// Nothing can pass either way.
    bool broken;
} wavecrest_event;

enum { wavecrest_event_batch = 256 };

int wavecrest_poller_create(void);

/// Watches for every kind of event, edge-triggered, so that the watch never needs changing.
int wavecrest_poller_watch(int poller, int descriptor, uint64_t token);

/// Takes up to `wavecrest_event_batch` events, waiting that long for one, and gives their number.
int wavecrest_poller_take(int poller, wavecrest_event *events, int milliseconds);

/// A connection that is non-blocking and closed on exec. `peer` is a `sockaddr_storage`.
int wavecrest_accept(int listener, void *peer);

/// Sends two buffers in one call, without SIGPIPE.
ssize_t wavecrest_send_pair(
    int socket, const void *first, size_t first_count, const void *second, size_t second_count);

/// Sends part of a file, without SIGPIPE and without moving the file's position.
ssize_t wavecrest_send_file(int socket, int file, off_t offset, size_t count);
