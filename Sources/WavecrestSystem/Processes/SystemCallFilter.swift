import Glibc
private import WavecrestCSeccomp

/// The system calls that a process may make. All others fail with `EPERM`.
struct SystemCallFilter {
    /// A call that is allowed only if one argument, under a mask, has a given value.
    private struct Condition {
        let call: String
        let argument: UInt32
        let mask: Int32
        let value: Int32
    }

    private var calls: [String]
    private var conditions: [Condition]

    /// Memory, threads, clocks and reading what is already open.
    private static var computing: SystemCallFilter {
        let cloneThread: Int32 = 0x10000
        return SystemCallFilter(
            calls: [
                "read", "pread64", "close", "poll", "ppoll", "brk", "munmap", "mremap", "madvise",
                "futex", "set_robust_list", "rseq", "sched_yield", "sched_getaffinity", "getpid",
                "gettid", "getrandom", "clock_gettime", "gettimeofday", "time", "clock_nanosleep",
                "nanosleep", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "restart_syscall",
                "exit", "exit_group",
            ],
            conditions: [
                Condition(call: "clone", argument: 0, mask: cloneThread, value: cloneThread),
                Condition(call: "tgkill", argument: 0, mask: -1, value: getpid()),
            ])
    }

    /// For a worker: computing, and messages to its server. It cannot write to any file.
    static var worker: SystemCallFilter {
        var filter = computing
        filter.calls += ["recvmsg", "sendmsg", "getcpu"]
        filter.conditions += [
            Condition(call: "sched_setaffinity", argument: 0, mask: -1, value: 0),
            Condition(call: "mmap", argument: 3, mask: MAP_ANONYMOUS, value: MAP_ANONYMOUS),
            Condition(call: "mprotect", argument: 2, mask: PROT_EXEC, value: 0),
        ]
        return filter
    }

    /// For the ffmpeg program: computing, loading libraries, reading files and writing to its pipes.
    static var program: SystemCallFilter {
        var filter = computing
        filter.calls += [
            "execve", "mmap", "mprotect", "arch_prctl", "set_tid_address", "write", "writev",
            "readv", "lseek", "fstat", "newfstatat", "statx", "stat", "lstat", "access",
            "faccessat", "faccessat2", "readlink", "readlinkat", "getcwd", "uname", "sysinfo",
            "getrusage", "getrlimit", "getuid", "geteuid", "getgid", "getegid", "sigaltstack",
            // From version 6.1 on, ffmpeg copies the descriptor of each pipe that it writes to.
            "dup", "dup2", "dup3",
        ]
        let writing = O_ACCMODE | O_CREAT | O_TRUNC
        filter.conditions += [
            Condition(call: "open", argument: 1, mask: writing, value: O_RDONLY),
            Condition(call: "openat", argument: 2, mask: writing, value: O_RDONLY),
            Condition(call: "prlimit64", argument: 0, mask: -1, value: 0),
            Condition(call: "fcntl", argument: 1, mask: ~3, value: 0),  // F_DUPFD to F_GETFL.
            Condition(call: "fcntl", argument: 1, mask: -1, value: F_DUPFD_CLOEXEC),
        ]
        return filter
    }

    /// Applies the filter to every thread of this process, for good.
    func load() throws(Errno) {
        guard let context = seccomp_init(wavecrest_seccomp_errno(EPERM)) else {
            throw Errno(ENOMEM)
        }
        defer { seccomp_release(context) }
        func add(_ call: String, _ action: UInt32, _ tests: [scmp_arg_cmp] = []) throws(Errno) {
            // Each architecture lacks some of the names.
            let number = seccomp_syscall_resolve_name(call)
            guard number >= 0 else { return }
            let code = seccomp_rule_add_array(context, action, number, UInt32(tests.count), tests)
            if code < 0 { throw Errno(-code) }
        }
        for call in calls { try add(call, SCMP_ACT_ALLOW) }
        for condition in conditions {
            let test = scmp_arg_cmp(
                arg: condition.argument, op: SCMP_CMP_MASKED_EQ,
                datum_a: UInt64(UInt32(bitPattern: condition.mask)),
                datum_b: UInt64(condition.value))
            try add(condition.call, SCMP_ACT_ALLOW, [test])
        }
        // A filter cannot see clone3's flags. This answer makes glibc use clone instead.
        try add("clone3", wavecrest_seccomp_errno(ENOSYS))
        _ = seccomp_attr_set(context, SCMP_FLTATR_CTL_TSYNC, 1)
        let code = seccomp_load(context)
        if code < 0 { throw Errno(-code) }
    }
}
