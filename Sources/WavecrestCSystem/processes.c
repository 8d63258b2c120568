#include "processes.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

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

int wavecrest_usable_processors(void) {
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

int wavecrest_current_processor(void) { return sched_getcpu(); }

void wavecrest_leave_processor(int crowded, int steps) {
    cpu_set_t allowed, next;
    if (crowded < 0 || sched_getcpu() != crowded) return;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    int processor = crowded;
    while (steps > 0) {
        processor = (processor + 1) % CPU_SETSIZE;
        if (CPU_ISSET(processor, &allowed)) steps--;
    }
    CPU_ZERO(&next);
    CPU_SET(processor, &next);
    sched_setaffinity(0, sizeof next, &next);
    sched_setaffinity(0, sizeof allowed, &allowed);
}

int wavecrest_die_with_parent(void) { return prctl(PR_SET_PDEATHSIG, SIGKILL); }

int wavecrest_make_non_dumpable(void) { return prctl(PR_SET_DUMPABLE, 0); }

void wavecrest_reserve_heap(size_t size) {
    const uintptr_t huge_page = 2 << 20;
    // One arena, so that every thread draws on the reserve.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 2 * size);
    mallopt(M_TRIM_THRESHOLD, 2 * size);
    char *volatile reserve = malloc(size);
    if (!reserve) return;
    uintptr_t start = ((uintptr_t)reserve + huge_page - 1) & ~(huge_page - 1);
    madvise((void *)start, (uintptr_t)reserve + size - start, MADV_HUGEPAGE);
    free(reserve);
    mallopt(M_MMAP_THRESHOLD, 192 << 10);
}

void wavecrest_release_free_memory(void) { malloc_trim(0); }

ssize_t wavecrest_find_bytes(const void *bytes, size_t size, const void *needle, size_t length) {
    // For short needles in compressed data, this is several times as fast as memmem.
    const char *start = bytes, *end = start + size - length + 1, *wanted = needle;
    for (const char *at = start; (at = memchr(at, wanted[0], end - at)); at++)
        if (memcmp(at, wanted, length) == 0) return at - start;
    return -1;
}

bool wavecrest_has_seccomp(void) {
    // A kernel with filters gets as far as finding that there is none to read.
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) == -1 && errno == EFAULT;
}

static long landlock_version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool wavecrest_has_landlock(void) { return landlock_version() >= 1; }

int wavecrest_landlock(const int *descriptors, int count) {
    struct landlock_ruleset_attr everything = {
        .handled_access_fs = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
    int rules = syscall(SYS_landlock_create_ruleset, &everything, sizeof everything, 0);
    if (rules < 0) return -1;
    for (int i = 0; i < count; i++) {
        struct landlock_path_beneath_attr rule = {
            .allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE,
            .parent_fd = descriptors[i]};
        // This fails for a file in memory, which Landlock leaves readable anyway.
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    int result = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    if (result == 0) result = syscall(SYS_landlock_restrict_self, rules, 0);
    close(rules);
    return result;
}
