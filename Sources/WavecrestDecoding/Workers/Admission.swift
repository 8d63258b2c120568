import Synchronization

/// Decides which jobs run, which wait and which are refused.
///
/// A running job holds a *slot*. Any job may take one of the main slots. One more slot is kept for
/// short jobs, such as a voice note, and they have a queue of their own. So long jobs can neither
/// delay them nor crowd them out.
final class Admission: Sendable {
    enum Slot { case main, short }

    private struct Waiter {
        let ticket: Int
        let isShort: Bool
        let continuation: CheckedContinuation<Slot, any Error>
    }

    private struct State {
        var free: [Slot: Int]
        var waiters: [Waiter] = []
        var isClosed = false
    }

    private let slots: Int
    private let queue: Int
    private let state: Mutex<State>
    private let tickets = Atomic(0)

    init(slots: Int, queue: Int) {
        self.slots = slots + 1
        self.queue = queue
        state = Mutex(State(free: [.main: slots, .short: 1]))
    }

    var load: (running: Int, queued: Int) {
        state.withLock { (slots - $0.free.values.reduce(0, +), $0.waiters.count) }
    }

    /// Waits for a slot, which must be given back with `leave`.
    func enter(isShort: Bool) async throws -> Slot {
        let ticket = tickets.add(1, ordering: .relaxed).newValue
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                admit(Waiter(ticket: ticket, isShort: isShort, continuation: continuation))
            }
        } onCancel: {
            remove { $0.ticket == ticket }?.continuation.resume(throwing: CancellationError())
        }
    }

    func leave(_ slot: Slot) {
        let next: Waiter? = state.withLock { state in
            if let index = state.waiters.firstIndex(where: { slot == .main || $0.isShort }) {
                return state.waiters.remove(at: index)
            }
            state.free[slot]? += 1
            return nil
        }
        next?.continuation.resume(returning: slot)
    }

    /// Refuses the jobs that wait, and all that come later.
    func close() {
        state.withLock { $0.isClosed = true }
        while let waiter = remove(where: { _ in true }) {
            waiter.continuation.resume(throwing: DecodeError.shuttingDown)
        }
    }

    private func admit(_ waiter: Waiter) {
        let answer: Result<Slot, any Error>? = state.withLock { state in
            if Task.isCancelled { return .failure(CancellationError()) }
            if state.isClosed { return .failure(DecodeError.shuttingDown) }
            let usable: [Slot] = waiter.isShort ? [.main, .short] : [.main]
            if let slot = usable.first(where: { state.free[$0] != 0 }) {
                state.free[slot]? -= 1
                return .success(slot)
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
