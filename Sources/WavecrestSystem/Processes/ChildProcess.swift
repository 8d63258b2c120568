import Dispatch
import Glibc
import Synchronization
import WavecrestCSystem

/// A program that we started, with an empty environment. It is killed when this object is freed.
package final class ChildProcess: Sendable {
    package enum Ending: Equatable, Sendable {
        case exited(Int32)
        case signalled(Int32)
    }

    package let id: pid_t
    /// Set once the child is reaped, after which its id may be another process's.
    private let ending = Mutex<Ending?>(nil)

    /// `descriptors[i]` becomes the child's descriptor i; nil is /dev/null.
    package init(_ path: String, arguments: [String], descriptors: [FileDescriptor?]) throws(Errno)
    {
        id = try Spawner.run {
            let strings = arguments.map { strdup($0) }
            defer { for string in strings { free(string) } }
            let raws = descriptors.map { $0?.raw ?? -1 }
            let id = wavecrest_spawn(path, strings + [nil], raws, Int32(raws.count))
            return id < 0 ? .failure(Errno(errno)) : .success(id)
        }
    }

    /// Forks this process, which must have no other thread, and runs `body` in the copy. There,
    /// `descriptor` has the number `place`.
    package init(forkingWith descriptor: FileDescriptor, at place: Int32, _ body: () -> Never)
        throws(Errno)
    {
        let id = try systemCall { wavecrest_fork(descriptor.raw, place) }
        if id == 0 { body() }
        self.id = id
    }

    deinit { stop() }

    /// The path that starts this program again.
    ///
    /// In the portable archive, /proc/self/exe is the bundled dynamic loader, so the archive's
    /// launcher names itself in a variable.
    package static let ownExecutable =
        getenv("_WAVECREST_LAUNCHER").map { String(cString: $0) } ?? "/proc/self/exe"

    /// Where a shell would find `program` on the PATH. Relative directories are left out.
    package static func path(of program: String) -> String? {
        let search = getenv("PATH").map { String(cString: $0) } ?? "/usr/local/bin:/usr/bin:/bin"
        return search.split(separator: ":").filter { $0.hasPrefix("/") }.map { "\($0)/\(program)" }
            .first { access($0, X_OK) == 0 && Files.status($0)?.isRegularFile == true }
    }

    /// Ends the child without waiting for it.
    package func kill() {
        ending.withLock { if $0 == nil { _ = Glibc.kill(id, SIGKILL) } }
    }

    /// Ends the child and reaps it. If it was already exiting, its own status is returned.
    @discardableResult
    package func stop() -> Ending {
        ending.withLock { ending in
            if let ending { return ending }
            Glibc.kill(id, SIGKILL)
            var status: Int32 = 0
            _ = try? systemCall { waitpid(id, &status, 0) }
            let signal = status & 0x7F
            let result: Ending = signal == 0 ? .exited(status >> 8 & 0xFF) : .signalled(signal)
            ending = result
            return result
        }
    }
}

/// The thread that starts every child. It never ends, because the kernel's "die with the parent"
/// means the parent thread.
private enum Spawner {
    typealias Outcome = Result<pid_t, Errno>

    private final class Request: Sendable {
        let body: @Sendable () -> Outcome
        let outcome = Mutex<Outcome>(.failure(.wouldBlock))
        let done = DispatchSemaphore(value: 0)

        init(_ body: @escaping @Sendable () -> Outcome) { self.body = body }
    }

    private static let state = Mutex<(isRunning: Bool, requests: [Request])>((false, []))
    private static let pending = DispatchSemaphore(value: 0)

    static func run(_ body: @escaping @Sendable () -> Outcome) throws(Errno) -> pid_t {
        let request = Request(body)
        try state.withLock { state throws(Errno) in
            if !state.isRunning { _ = try SystemThread(serve) }
            state.isRunning = true
            state.requests.append(request)
        }
        pending.signal()
        request.done.wait()
        return try request.outcome.withLock { $0 }.get()
    }

    private static func serve() {
        // Signals for the process are meant for other threads.
        var signals = sigset_t()
        sigfillset(&signals)
        pthread_sigmask(SIG_BLOCK, &signals, nil)
        while true {
            pending.wait()
            let request = state.withLock { $0.requests.removeFirst() }
            request.outcome.withLock { $0 = request.body() }
            request.done.signal()
        }
    }
}
