// Pinning copies objects to the pinned prefix, and leaves the copies under the cache prefix to
// expire. If it deleted those, a pin on one replica and an unpin on another at the same moment
// could delete both copies.
extension SharedTier {
    /// Pins audio for all replicas, replacing any earlier pin. Whatever the object store lacks is
    /// uploaded from `store`.
    ///
    /// Throws `notFound` or `sourceEvicted` if neither has what is to be pinned.
    package func pin(_ id: AudioID, _ pin: Pin, from store: Store? = nil) async throws {
        try await queue.run(id) {
            try await unlessDown {
                var stored = try await StoredObjects(of: id, in: objects)
                if let store, !stored.hasSummary || (pin == .source && !stored.hasSource) {
                    try await send(id, from: store)
                    stored = try await StoredObjects(of: id, in: objects)
                }
                guard stored.hasSummary else { throw StoreError.notFound }
                if pin == .summary {
                    try await moveToCache(id, KeyPrefix.source)
                } else if try await !copyToPinned(stored, KeyPrefix.source) {
                    throw StoreError.sourceEvicted
                }
                guard try await copyToPinned(stored, KeyPrefix.summary) else {
                    throw StoreError.notFound
                }
                try await announce(.pin, id)
            }
        }
    }

    /// Unknown or unpinned audio is no error.
    package func unpin(_ id: AudioID) async throws {
        try await queue.run(id) {
            try await unlessDown {
                try await moveToCache(id, KeyPrefix.source)
                try await moveToCache(id, KeyPrefix.summary)
                try await announce(.pin, id)
            }
        }
    }

    /// Sends what `store` has of some audio, which may be nothing.
    func send(_ id: AudioID, from store: Store) async throws {
        let (summary, source) = try await disk.run { try (store.summary(id), store.source(id)) }
        if let summary { try await send(id, summary: summary, source: source, pin: nil) }
    }

    private typealias Object = (KeyPrefix) -> (AudioID) -> String

    private func copyToPinned(_ stored: StoredObjects, _ object: Object) async throws -> Bool {
        let pinned = object(.pinned)(stored.id)
        if stored.keys.contains(pinned) { return true }
        return try await objects.copy(object(.cache)(stored.id), to: pinned)
    }

    private func moveToCache(_ id: AudioID, _ object: Object) async throws {
        let pinned = object(.pinned)(id)
        if try await objects.copy(pinned, to: object(.cache)(id)) {
            try await objects.delete(pinned)
        }
    }
}
