#include "processes.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static char **own_arguments;

// glibc gives a constructor the arguments of main.
__attribute__((constructor)) static void keep_arguments(int count, char **arguments) {
    own_arguments = arguments;
}

char *const *wavecrest_arguments(void) { return own_arguments; }

pid_t wavecrest_spawn(const char *path, char *const *arguments, const int *descriptors, int count) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Copies above the targets, so that placing one descriptor cannot overwrite another.
    int copies[count], error = 0;
    for (int i = 0; i < count; i++) {
        copies[i] = descriptors[i] < 0 ? -1 : fcntl(descriptors[i], F_DUPFD_CLOEXEC, count);
        if (copies[i] >= 0) posix_spawn_file_actions_adddup2(&actions, copies[i], i);
        else if (descriptors[i] >= 0) error = errno;
        else posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
    }

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    pid_t child = -1;
    char *const environment[] = {NULL};
    if (!error) error = posix_spawn(&child, path, &actions, &attributes, arguments, environment);

    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < count; i++)
        if (copies[i] >= 0) close(copies[i]);
    errno = error;
    return error ? -1 : child;
}

pid_t wavecrest_fork(int descriptor, int place) {
    pid_t child = fork();
    if (child != 0) return child;
    for (char **entry = environ; *entry; entry++) explicit_bzero(*entry, strlen(*entry));
    clearenv();
    setpgid(0, 0);
    if (dup2(descriptor, place) < 0) _exit(127);
    int nothing = open("/dev/null", O_RDWR);
    for (int i = 0; i < place; i++) dup2(nothing, i);
    return 0;
}

void wavecrest_close_from(int first) { closefrom(first); }

int wavecrest_pipe(int ends[2], int capacity) {
    if (pipe2(ends, O_CLOEXEC) != 0) return -1;
    fcntl(ends[0], F_SETPIPE_SZ, capacity);
    return 0;
}

typedef union {
    struct cmsghdr header;
    char space[CMSG_SPACE(WAVECREST_MAX_PASSED * sizeof(int))];
} control_buffer;

ssize_t wavecrest_send_descriptors(int socket, const void *bytes, size_t size,
                                   const int *descriptors, int count) {
    if (count > WAVECREST_MAX_PASSED) return errno = EINVAL, -1;
    struct iovec data = {(void *)bytes, size};
    struct msghdr message = {.msg_iov = &data, .msg_iovlen = 1};
    control_buffer control = {.space = {0}};
    if (count > 0) {
        message.msg_control = &control;
        message.msg_controllen = CMSG_SPACE(count * sizeof(int));
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        control.header.cmsg_len = CMSG_LEN(count * sizeof(int));
        memcpy(CMSG_DATA(&control.header), descriptors, count * sizeof(int));
    }
    return sendmsg(socket, &message, MSG_NOSIGNAL);
}

ssize_t wavecrest_receive_descriptors(int socket, void *bytes, size_t size, int *descriptors,
                                      int *count) {
    struct iovec data = {bytes, size};
    struct msghdr message = {.msg_iov = &data, .msg_iovlen = 1};
    control_buffer control;
    if (descriptors) {
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
    }
    ssize_t received = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
    struct cmsghdr *header = received > 0 ? CMSG_FIRSTHDR(&message) : NULL;
    if (header && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS) {
        *count = (header->cmsg_len - CMSG_LEN(0)) / sizeof(int);
        memcpy(descriptors, CMSG_DATA(header), *count * sizeof(int));
    }
    return received;
}
