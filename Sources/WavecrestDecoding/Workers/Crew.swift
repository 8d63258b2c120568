import Dispatch
import Synchronization

/// The worker processes that are alive. They start when needed, and all but one retire when idle.
final class Crew: Sendable {
    private struct State {
        var busy: [WorkerProcess] = []
        /// The one that has waited longest is first.
        var idle: [(worker: WorkerProcess, since: ContinuousClock.Instant)] = []
        var isDismissed = false
    }

    private let settings: WorkerProcess.Settings
    private let idleTime: Duration
    private let state = Mutex(State())

    init(_ settings: WorkerProcess.Settings, idleTime: Duration) {
        (self.settings, self.idleTime) = (settings, idleTime)
    }

    var ids: [Int32] { state.withLock { ($0.busy + $0.idle.map(\.worker)).map(\.id) } }
    var busyIDs: [Int32] { state.withLock { $0.busy.map(\.id) } }
    var isDismissed: Bool { state.withLock { $0.isDismissed } }

    /// A worker, which must be given back with `release`, and whether it was started just now.
    func take() throws(DecodeError) -> (worker: WorkerProcess, isNew: Bool) {
        let rested = state.withLock { state in
            let worker = state.idle.popLast()?.worker
            if let worker { state.busy.append(worker) }
            return worker
        }
        if let rested { return (rested, false) }
        let worker = try WorkerProcess(settings)
        try state.withLock { state throws(DecodeError) in
            guard !state.isDismissed else { throw .shuttingDown }
            state.busy.append(worker)
        }
        return (worker, true)
    }

    func release(_ worker: WorkerProcess, isFit: Bool) {
        if !isFit { worker.stop() }
        let hasSpare = state.withLock { state in
            state.busy.removeAll { $0 === worker }
            if isFit, !state.isDismissed { state.idle.append((worker, .now)) }
            return state.idle.count > 1
        }
        guard hasSpare else { return }
        let seconds = idleTime / .seconds(1)
        DispatchQueue.global().asyncAfter(deadline: .now() + seconds) { [weak self] in
            self?.retireSpares()
        }
    }

    /// Ends every worker, and waits until they have gone.
    func dismiss() {
        let workers = state.withLock { state in
            defer { state.idle = [] }
            state.isDismissed = true
            return state.busy + state.idle.map(\.worker)
        }
        for worker in workers { worker.stop() }
    }

    private func retireSpares() {
        let spares = state.withLock { state in
            let spares = state.idle.dropLast().prefix { $0.since + idleTime <= .now }
            state.idle.removeFirst(spares.count)
            return spares.map(\.worker)
        }
        for worker in spares { worker.stop() }
    }
}
