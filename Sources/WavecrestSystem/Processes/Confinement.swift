import Glibc
import WavecrestCSystem

/// Takes from a process what it does not need, before it touches untrusted input.
///
/// It uses seccomp, Landlock and resource limits. If the kernel lacks one of these measures, it is
/// left out. If the kernel has it and applying it fails, that is an error.
package enum Confinement {
    /// The most writable memory that a confined process may hold.
    package static let memoryLimit = 2 << 30

    /// The measures that this kernel refuses, each with what is lost.
    package static var unavailableMeasures: [String] {
        var measures: [String] = []
        if !wavecrest_has_seccomp() {
            measures.append("seccomp (decoders can open files and sockets)")
        }
        if !wavecrest_has_landlock() {
            measures.append("Landlock (ffmpeg can read the files that this user can)")
        }
        return measures
    }

    /// Keeps other processes of this user, decoders among them, out of this one's memory.
    package static func makeNonDumpable() { _ = wavecrest_make_non_dumpable() }

    /// Closes all but the first `descriptors`, and stops this process from opening files or sockets
    /// and from starting programs. Call it before starting any thread.
    package static func confineWorker(keeping descriptors: Int) throws(Errno) {
        try limit(keeping: descriptors)
        // systemd sends SIGTERM to every process of a service, but our server ends workers itself.
        signal(SIGTERM, SIG_IGN)
        // The runtime's crash handler would try to start a program.
        for fault in [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT] { signal(fault, SIG_DFL) }
        if wavecrest_has_seccomp() { try SystemCallFilter.worker.load() }
    }

    /// Confines this process before it becomes `program` by `exec`. The program can then read only
    /// the system's libraries and the file at descriptor `input`, and write only to lower descriptors.
    package static func confine(toRun program: String, input: Int32) throws(Errno) {
        // Open the input again for reading only, since the inherited descriptor may allow writing.
        let reopened = try systemCall { open("/proc/self/fd/\(input)", O_RDONLY) }
        try systemCall { dup2(reopened, input) }
        if wavecrest_has_landlock() {
            let readable = libraryPaths(of: program).compactMap { try? FileDescriptor.open($0) }
            // A pipe is read through its descriptor, and Landlock takes no rule for one.
            let isPipe = lseek(input, 0, SEEK_CUR) < 0
            let raws = readable.map(\.raw) + (isPipe ? [] : [input])
            defer { withExtendedLifetime(readable) {} }
            try systemCall { wavecrest_landlock(raws, Int32(raws.count)) }
        }
        try limit(keeping: Int(input) + 1)
        if wavecrest_has_seccomp() { try SystemCallFilter.program.load() }
    }

    private static func libraryPaths(of program: String) -> [String] {
        var paths = [
            program, "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store",
            "/etc/ld.so.cache",
        ]
        // A program such as /opt/ffmpeg/bin/ffmpeg keeps its libraries in /opt/ffmpeg/lib.
        if let resolved = realpath(program, nil) {
            let folders = String(cString: resolved).split(separator: "/").dropLast(2)
            paths.append("/" + (folders + ["lib"]).joined(separator: "/"))
            free(resolved)
        }
        return paths
    }

    private static func limit(keeping descriptors: Int) throws(Errno) {
        wavecrest_close_from(Int32(descriptors))
        try systemCall { wavecrest_die_with_parent() }
        // A lower priority lets the server go on answering while decoders use every core.
        _ = nice(5)
        let limits = [
            (RLIMIT_DATA, memoryLimit), (RLIMIT_CORE, 0), (RLIMIT_FSIZE, 0), (RLIMIT_NOFILE, 256),
        ]
        for (resource, most) in limits {
            let resource = __rlimit_resource_t(resource.rawValue)
            var limit = rlimit()
            try systemCall { getrlimit(resource, &limit) }
            limit.rlim_max = min(limit.rlim_cur, rlim_t(most))
            limit.rlim_cur = limit.rlim_max
            try systemCall { setrlimit(resource, &limit) }
        }
    }
}
