import Synchronization

/// Runs work on one key in the order of arrival, and work on different keys side by side.
package final class KeyedQueue<Key: Hashable & Sendable>: Sendable {
    private let waiting = Mutex<[Key: [CheckedContinuation<Void, Never>]]>([:])

    package init() {}

    package func run<Value>(_ key: Key, _ work: () async throws -> Value) async rethrows -> Value {
        await withCheckedContinuation { turn in
            let isFirst = waiting.withLock { waiting in
                waiting[key] = waiting[key].map { $0 + [turn] } ?? []
                return waiting[key]?.isEmpty == true
            }
            if isFirst { turn.resume() }
        }
        defer {
            let next = waiting.withLock { waiting in
                let next = waiting[key]?.first
                waiting[key] = next == nil ? nil : waiting[key].map { Array($0.dropFirst()) }
                return next
            }
            next?.resume()
        }
        return try await work()
    }
}
