import WavecrestHTTP
import WavecrestStore

/// Replies that were rendered before, which the event loop can send without starting a task.
final class ReplyCache: Sendable {
    /// All that a reply depends on.
    struct Key: Hashable, Sendable {
        /// The path and query. They hold every option, `track` included, and any signature or
        /// token, so callers with different rights never share a reply.
        let target: String
        /// The ids of the files in the request's body.
        let uploads: [AudioID]
        let hasKey: Bool
        let isGuest: Bool
        let acceptsGzip: Bool

        init(_ routed: RoutedRequest, _ grant: Grant, uploads: [AudioID] = []) {
            target = routed.target
            self.uploads = uploads
            hasKey = grant.hasKey
            isGuest = grant.isGuest
            acceptsGzip = routed.request.acceptsGzip
        }
    }

    /// About what the key, the headers and the table take for each reply, in bytes.
    private static let overhead = 768

    private let replies: LRUCache<Key, Representation>
    private let renderings = SharedWork<Key, Representation>()
    private let store: Store
    private let metrics: Metrics

    init(budget: @escaping CacheBudget, store: Store, metrics: Metrics) {
        replies = LRUCache(budget: budget)
        self.store = store
        self.metrics = metrics
    }

    var bytes: Int { replies.cost }

    /// A reply is served only while all its audio is in the store. A hit counts as a use of that
    /// audio, and so puts off its eviction.
    subscript(key: Key) -> Representation? {
        guard let reply = replies[key] else { return nil }
        if let until = reply.freshUntil, until <= unixTime() { return nil }
        var index = 0
        // An index loop, because an iterator would allocate in a debug build.
        while index < reply.audio.count {
            guard store.touch(reply.audio[index]) else { return nil }
            index += 1
        }
        metrics.cacheHits.add(1, ordering: .relaxed)
        return reply
    }

    /// Renders a reply once for all the requests that want it at the same time, and caches it if
    /// `keeping` is set and all its audio is stored.
    func fill(
        _ key: Key, keeping: Bool = true,
        _ render: @escaping @Sendable () async throws -> Representation
    ) async throws -> Representation {
        metrics.cacheMisses.add(1, ordering: .relaxed)
        return try await renderings.value(for: key) { [replies, store] _ in
            let reply = try await render()
            if keeping && reply.audio.allSatisfy({ store.entry($0) != nil }) {
                let cost = reply.bytes.capacity + key.target.utf8.count + Self.overhead
                replies.insert(reply, for: key, cost: cost)
            }
            return reply
        }
    }

    /// Drops every reply of which this audio is one of the inputs.
    func forget(_ id: AudioID) { replies.removeAll { $0.audio.contains(id) } }
    func forgetAll() { replies.removeAll() }
    func trim() { replies.trim() }
}
