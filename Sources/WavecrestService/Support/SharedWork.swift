import Synchronization

/// Runs a computation once for all the callers that ask for the same key at the same time ("single
/// flight"). The result is not kept afterwards.
///
/// The computation is cancelled only when all its callers have been.
final class SharedWork<Key: Hashable & Sendable, Value: Sendable>: Sendable {
    private struct Waiter {
        let continuation: CheckedContinuation<Value, any Error>
        let observer: Progress.Observer?
    }

    private struct Flight {
        /// A cancelled computation may still be running when a new one starts under the same key.
        /// The number keeps the old one from delivering its result to the new one's waiters.
        let number: Int
        let task: Task<Void, Never>
        var waiters: [Int: Waiter] = [:]
        /// A caller who joins is told of it at once.
        var progress: Progress?
    }

    private let flights = Mutex<[Key: Flight]>([:])
    private let counter = Atomic(0)

    func value(
        for key: Key, observer: Progress.Observer? = nil,
        _ work: @escaping @Sendable (_ report: @escaping Progress.Observer) async throws -> Value
    ) async throws -> Value {
        let number = counter.add(1, ordering: .relaxed).newValue
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                let hasJoined = flights.withLock { flights in
                    guard !Task.isCancelled else { return false }
                    if flights[key] == nil {
                        flights[key] = Flight(number: number, task: start(work, key, number))
                    }
                    flights[key]?.waiters[number] = Waiter(
                        continuation: continuation, observer: observer)
                    return true
                }
                if !hasJoined { return continuation.resume(throwing: CancellationError()) }
                if let observer, let latest = flights.withLock({ $0[key]?.progress }) {
                    observer(latest)
                }
            }
        } onCancel: {
            leave(key, waiter: number)
        }
    }

    private func start(
        _ work: @escaping @Sendable (@escaping Progress.Observer) async throws -> Value, _ key: Key,
        _ number: Int
    ) -> Task<Void, Never> {
        Task {
            let result: Result<Value, any Error>
            do {
                result = .success(try await work { self.report($0, key, number) })
            } catch {
                result = .failure(error)
            }
            let flight = flights.withLock {
                $0[key]?.number == number ? $0.removeValue(forKey: key) : nil
            }
            for waiter in (flight?.waiters ?? [:]).values {
                waiter.continuation.resume(with: result)
            }
        }
    }

    private func report(_ progress: Progress, _ key: Key, _ number: Int) {
        let waiters: [Int: Waiter]? = flights.withLock { flights in
            guard flights[key]?.number == number else { return nil }
            flights[key]?.progress = progress
            return flights[key]?.waiters
        }
        for waiter in (waiters ?? [:]).values { waiter.observer?(progress) }
    }

    private func leave(_ key: Key, waiter number: Int) {
        let (waiter, abandoned) = flights.withLock { flights in
            let waiter = flights[key]?.waiters.removeValue(forKey: number)
            return (
                waiter,
                flights[key]?.waiters.isEmpty == true ? flights.removeValue(forKey: key) : nil
            )
        }
        abandoned?.task.cancel()
        waiter?.continuation.resume(throwing: CancellationError())
    }
}
