import Glibc
import WavecrestSystem

/// Confines this process, then exits with a bit set for each thing that it could still do.
func probe(as role: String, path: String) throws -> Never {
    if role == "worker" { try Confinement.confineWorker(keeping: 3) }
    if role == "program" { try Confinement.confine(toRun: "/bin/true", input: 0) }

    var child = pid_t()
    let size = Confinement.memoryLimit + 4096
    let memory = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE
    let abilities = [
        socket(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0) >= 0,
        open(path, O_RDONLY) >= 0,
        open(path, O_WRONLY) >= 0,
        posix_spawn(&child, "/bin/true", nil, nil, [strdup("true"), nil], [nil]) == 0,
        mmap(nil, size, PROT_READ | PROT_WRITE, memory, -1, 0) != MAP_FAILED,
    ]
    _exit(abilities.enumerated().reduce(64) { $0 | ($1.element ? 1 << Int32($1.offset) : 0) })
}
