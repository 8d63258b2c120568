#include "sockets.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/sendfile.h>
#include <sys/socket.h>

int wavecrest_poller_create(void) { return epoll_create1(EPOLL_CLOEXEC); }

int wavecrest_poller_watch(int poller, int descriptor, uint64_t token) {
    struct epoll_event event = {
        .events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, .data.u64 = token};
    return epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &event);
}

int wavecrest_poller_take(int poller, wavecrest_event *events, int milliseconds) {
    struct epoll_event raw[wavecrest_event_batch];
    int count = epoll_wait(poller, raw, wavecrest_event_batch, milliseconds);
    for (int i = 0; i < count; i++) {
        events[i] = (wavecrest_event){
            .token = raw[i].data.u64,
            .readable = raw[i].events & EPOLLIN,
            .ended = raw[i].events & EPOLLRDHUP,
            .broken = raw[i].events & (EPOLLERR | EPOLLHUP),
        };
    }
    return count;
}

int wavecrest_accept(int listener, void *peer) {
    socklen_t size = sizeof(struct sockaddr_storage);
    return accept4(listener, (struct sockaddr *)peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
}

ssize_t wavecrest_send_pair(
    int socket, const void *first, size_t first_count, const void *second, size_t second_count) {
    // For a small reply, copying both parts into one buffer is faster than sendmsg with two.
    char whole[8192];
    if (second_count > 0 && first_count + second_count <= sizeof whole) {
        memcpy(mempcpy(whole, first, first_count), second, second_count);
        return send(socket, whole, first_count + second_count, MSG_NOSIGNAL);
    }
    struct iovec parts[] = {{(void *)first, first_count}, {(void *)second, second_count}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
    return sendmsg(socket, &message, MSG_NOSIGNAL);
}

ssize_t wavecrest_send_file(int socket, int file, off_t offset, size_t count) {
    // sendfile has no MSG_NOSIGNAL, so the signal is held back on this thread and swallowed.
    sigset_t broken_pipe, before;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    ssize_t sent = sendfile(socket, file, &offset, count);
    int failure = errno;
    if (sent != (ssize_t)count) sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = failure;
    return sent;
}
