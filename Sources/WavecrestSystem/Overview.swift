// WavecrestSystem: Linux system calls as typed Swift. It knows nothing of audio or HTTP.
//
// - Files: `FileDescriptor` owns an open descriptor, `Files` works on paths, and `Errno` is the error
//   that both throw.
// - Sockets/: non-blocking TCP sockets, and `Poller`, which waits for their events with epoll.
// - Processes/: child processes, messages between them, and confinement, which is a seccomp filter
//   that limits the system calls that a process may make.
// - `BlockingPool` runs calls that block, such as disk reads, on threads of their own. Swift's tasks
//   share one thread for each core, so a task must never block.
