/// Remembers failures for a while, and throws the same error again instead of repeating the work.
struct RecentFailures<Key: Hashable & Sendable>: Sendable {
    private typealias Failure = (error: any Error, count: Int, until: ContinuousClock.Instant)

    private let lifetime: Duration
    private let attempts: Int
    private let counts: @Sendable (any Error) -> Bool
    private let failures = LRUCache<Key, Failure>(budget: 4096)

    /// The work is tried until it has failed `attempts` times with an error that `counts`.
    init(
        lifetime: Duration, attempts: Int = 1,
        counting counts: @escaping @Sendable (any Error) -> Bool
    ) {
        self.lifetime = lifetime
        self.attempts = attempts
        self.counts = counts
    }

    func attempt<Value>(_ key: Key, _ work: () async throws -> Value) async throws -> Value {
        if let failure = recent(key), failure.count >= attempts { throw failure.error }
        do {
            return try await work()
        } catch let error where counts(error) {
            failures.insert((error, (recent(key)?.count ?? 0) + 1, .now + lifetime), for: key)
            throw error
        }
    }

    func forget(_ key: Key) { failures.insert((CancellationError(), 0, .now), for: key) }

    private func recent(_ key: Key) -> Failure? {
        failures[key].flatMap { $0.until > .now ? $0 : nil }
    }
}
