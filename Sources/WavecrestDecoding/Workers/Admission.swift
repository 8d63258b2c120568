import Synchronization

/// Decides which jobs run, which wait and which are refused.
///
/// Any job may take one of the main places. One more place is for short jobs alone, and they have
/// a queue of their own, so that long ones can neither delay them nor crowd them out.
final class Admission: Sendable {
    enum Lane { case main, short }

    private struct Waiter {
        let ticket: Int
        let isShort: Bool
        let continuation: CheckedContinuation<Lane, any Error>
    }

    private struct State {
        var free: [Lane: Int]
        var waiters: [Waiter] = []
        var isClosed = false
    }

    private let places: Int
    private let queue: Int
    private let state: Mutex<State>
    private let tickets = Atomic(0)

    init(places: Int, queue: Int) {
        (self.places, self.queue) = (places + 1, queue)
        state = Mutex(State(free: [.main: places, .short: 1]))
    }

    var load: (running: Int, queued: Int) {
        state.withLock { (places - $0.free.values.reduce(0, +), $0.waiters.count) }
    }

    /// Waits for a place, which must be given back with `leave`.
    func enter(isShort: Bool) async throws -> Lane {
        let ticket = tickets.add(1, ordering: .relaxed).newValue
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                admit(Waiter(ticket: ticket, isShort: isShort, continuation: continuation))
            }
        } onCancel: {
            remove { $0.ticket == ticket }?.continuation.resume(throwing: CancellationError())
        }
    }

    func leave(_ lane: Lane) {
        let next: Waiter? = state.withLock { state in
            if let index = state.waiters.firstIndex(where: { lane == .main || $0.isShort }) {
                return state.waiters.remove(at: index)
            }
            state.free[lane]? += 1
            return nil
        }
        next?.continuation.resume(returning: lane)
    }

    /// Refuses those who wait, and all who come.
    func close() {
        state.withLock { $0.isClosed = true }
        while let waiter = remove(where: { _ in true }) {
            waiter.continuation.resume(throwing: DecodeError.shuttingDown)
        }
    }

    private func admit(_ waiter: Waiter) {
        let answer: Result<Lane, any Error>? = state.withLock { state in
            if Task.isCancelled { return .failure(CancellationError()) }
            if state.isClosed { return .failure(DecodeError.shuttingDown) }
            let lanes: [Lane] = waiter.isShort ? [.main, .short] : [.main]
            if let lane = lanes.first(where: { state.free[$0] != 0 }) {
                state.free[lane]? -= 1
                return .success(lane)
            }
            guard state.waiters.count(where: { $0.isShort == waiter.isShort }) < queue else {
                return .failure(DecodeError.queueFull)
            }
            state.waiters.append(waiter)
            return nil
        }
        if let answer { waiter.continuation.resume(with: answer) }
    }

    private func remove(where matches: (Waiter) -> Bool) -> Waiter? {
        state.withLock { state in
            state.waiters.firstIndex(where: matches).map { state.waiters.remove(at: $0) }
        }
    }
}
