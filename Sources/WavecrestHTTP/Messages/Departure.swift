import Synchronization

/// Tells the task that answers a request that its client has left.
final class Departure: Sendable {
    private typealias Observer = @Sendable () -> Void

    /// Nil once the client has left.
    private let observers = Mutex<[Observer]?>([])

    /// `observer` is called at once if the client has left already.
    func notify(_ observer: @escaping @Sendable () -> Void) {
        let isWaiting = observers.withLock { $0?.append(observer) != nil }
        if !isWaiting { observer() }
    }

    func happen() {
        for observer in observers.withLock({ $0.take() }) ?? [] { observer() }
    }
}
