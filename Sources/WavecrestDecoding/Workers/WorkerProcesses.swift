import Dispatch
import Synchronization

/// The worker processes that are alive. They start when they are needed, and end when idle.
///
/// One is kept for the next job. It is never one with FFmpeg's libraries, which take 25 MB.
final class WorkerProcesses: Sendable {
    private struct State {
        var busy: [WorkerProcess] = []
        /// The one that has waited longest is first.
        var idle: [(worker: WorkerProcess, since: ContinuousClock.Instant)] = []
        var isStopped = false

        /// The idle workers that end if no job comes for them.
        var spares: [(worker: WorkerProcess, since: ContinuousClock.Instant)] {
            let kept = idle.last { !$0.worker.loadsLibav }?.worker
            return idle.filter { $0.worker !== kept }
        }
    }

    private let settings: WorkerProcess.Settings
    private let idleTime: Duration
    private let state = Mutex(State())

    init(_ settings: WorkerProcess.Settings, idleTime: Duration) {
        self.settings = settings
        self.idleTime = idleTime
    }

    var ids: [Int32] { state.withLock { ($0.busy + $0.idle.map(\.worker)).map(\.id) } }
    var busyIDs: [Int32] { state.withLock { $0.busy.map(\.id) } }
    var isStopped: Bool { state.withLock { $0.isStopped } }

    /// A worker, which must be given back with `release`, and whether it was started just now.
    func take(withLibav: Bool = false) throws(DecodeError) -> (worker: WorkerProcess, isNew: Bool) {
        let waiting: WorkerProcess? = state.withLock { state in
            // A job that may not need the libraries goes to a worker without them if there is one,
            // so that the others can end.
            let match = state.idle.lastIndex { $0.worker.loadsLibav == withLibav }
            guard let index = match ?? (withLibav ? nil : state.idle.indices.last) else {
                return nil
            }
            state.busy.append(state.idle.remove(at: index).worker)
            return state.busy.last
        }
        if let waiting { return (waiting, false) }
        let worker = try WorkerProcess(settings, loadsLibav: withLibav)
        try state.withLock { state throws(DecodeError) in
            guard !state.isStopped else { throw .shuttingDown }
            state.busy.append(worker)
        }
        return (worker, true)
    }

    /// Takes a worker back. One that is not `isReusable` is ended.
    func release(_ worker: WorkerProcess, isReusable: Bool) {
        if !isReusable { worker.stop() }
        let hasSpare = state.withLock { state in
            state.busy.removeAll { $0 === worker }
            if isReusable, !state.isStopped { state.idle.append((worker, .now)) }
            return !state.spares.isEmpty
        }
        guard hasSpare else { return }
        let seconds = idleTime / .seconds(1)
        DispatchQueue.global().asyncAfter(deadline: .now() + seconds) { [weak self] in
            self?.endSpares()
        }
    }

    /// Ends every worker, and waits until they have gone.
    func stopAll() {
        let workers = state.withLock { state in
            defer { state.idle = [] }
            state.isStopped = true
            return state.busy + state.idle.map(\.worker)
        }
        for worker in workers { worker.stop() }
    }

    private func endSpares() {
        let expired = state.withLock { state in
            let expired = state.spares.filter { $0.since + idleTime <= .now }.map(\.worker)
            state.idle.removeAll { idle in expired.contains { $0 === idle.worker } }
            return expired
        }
        for worker in expired { worker.stop() }
    }
}
