import WavecrestStore

/// Replies that were rendered before, so that the event loop can give them by itself.
final class ReplyCache: Sendable {
    /// Signatures and tokens are part of the target, so callers with different rights never meet.
    struct Key: Hashable, Sendable {
        let target: String
        /// What the body was, for an upload.
        let upload: AudioID?
        let hasKey: Bool
        let acceptsGzip: Bool

        init(_ call: Call, _ grant: Grant, upload: AudioID? = nil) {
            (target, self.upload) = (call.target, upload)
            (hasKey, acceptsGzip) = (grant.hasKey, call.request.acceptsGzip)
        }
    }

    /// About what the key, the headers and the table take for each reply.
    private static let overhead = 768

    private let replies: LRUCache<Key, Representation>
    private let renderings = SharedWork<Key, Representation>()
    private let store: Store
    private let metrics: Metrics

    init(budget: Int, store: Store, metrics: Metrics) {
        (replies, self.store, self.metrics) = (LRUCache(budget: budget), store, metrics)
    }

    var bytes: Int { replies.cost }

    /// A hit counts as a use of its audio.
    subscript(key: Key) -> Representation? {
        guard let reply = replies[key] else { return nil }
        if let until = reply.freshUntil, until <= unixTime() { return nil }
        if let id = reply.audio, !store.touch(id) { return nil }
        metrics.cacheHits.add(1, ordering: .relaxed)
        return reply
    }

    /// Renders once for all who ask at the same time.
    func fill(
        _ key: Key, keeping: Bool = true,
        _ render: @escaping @Sendable () async throws -> Representation
    )
        async throws -> Representation
    {
        metrics.cacheMisses.add(1, ordering: .relaxed)
        return try await renderings.value(for: key) { [replies, store] _ in
            let reply = try await render()
            if keeping && reply.audio.map({ store.entry($0) != nil }) != false {
                replies.insert(
                    reply, for: key,
                    cost: reply.bytes.capacity + key.target.utf8.count + Self.overhead)
            }
            return reply
        }
    }

    func forget(_ id: AudioID) { replies.removeAll { $0.audio == id } }
    func forgetAll() { replies.removeAll() }
}
