import Dispatch
import Synchronization

extension Admission {
    /// Waits for a place, and then runs `work` on a thread of its own. Swift's tasks share one
    /// thread for each core, so work that computes there would hold up every other request.
    package func compute<Value: Sendable>(
        _ demand: Demand, _ work: @Sendable (Turn) async throws -> Value
    ) async throws -> Value {
        let turn = Turn(try await enter(demand), for: demand, of: self)
        defer { turn.end() }
        return try await withTaskExecutorPreference(OwnThreads.shared) { try await work(turn) }
    }
}

/// The hold that `Admission.compute` has on a place.
package final class Turn: Sendable {
    private let admission: Admission
    private let demand: Demand
    /// `pauses` counts the calls of `pausing` that are under way.
    private let state: Mutex<(place: Place?, pauses: Int)>

    fileprivate init(_ place: Place, for demand: Demand, of admission: Admission) {
        self.admission = admission
        self.demand = demand
        state = Mutex((place, 0))
    }

    /// Leaves the place while `work` waits for something that needs a place of its own, such as a
    /// decode. Afterwards it takes a place again, ahead of new work.
    package func pausing<Value>(for work: () async throws -> Value) async throws -> Value {
        state.withLock { state in
            state.pauses += 1
            return state.place.take()
        }?.leave()
        let result: Result<Value, any Error>
        do {
            result = .success(try await work())
        } catch {
            result = .failure(error)
        }
        let isLast = state.withLock { state in
            state.pauses -= 1
            return state.pauses == 0
        }
        let value = try result.get()
        guard isLast else { return value }
        let place = try await admission.enter(demand, isResuming: true)
        // Another pause may have begun meanwhile. The place is then released, and so left, here.
        state.withLock { if $0.pauses == 0 && $0.place == nil { $0.place = place } }
        return value
    }

    fileprivate func end() { state.withLock { $0.place.take() }?.leave() }
}

/// Runs each piece of a task on a thread at once. The places bound how many there are.
private final class OwnThreads: TaskExecutor {
    static let shared = OwnThreads()

    func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        // A new serial queue is given a thread at once, whereas work on a global queue waits until
        // a core is idle.
        DispatchQueue(label: "wavecrest.compute").async {
            job.runSynchronously(on: self.asUnownedTaskExecutor())
        }
    }
}
