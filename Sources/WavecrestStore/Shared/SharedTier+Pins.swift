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
                    try await moveToCache(stored, KeyPrefix.source)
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
                let stored = try await StoredObjects(of: id, in: objects)
                try await moveToCache(stored, KeyPrefix.source)
                try await moveToCache(stored, KeyPrefix.summary)
                try await announce(.pin, id)
            }
        }
    }

    /// Sends what `store` has of some audio, which may be nothing.
    func send(_ id: AudioID, from store: Store) async throws {
        let source = try await disk.run { try store.source(id) }
        try await send(id, from: store, source: source, pin: nil)
    }

    typealias Object = (KeyPrefix) -> (AudioID) -> String

    /// Returns false if the object is under neither prefix.
    func copyToPinned(_ stored: StoredObjects, _ object: Object) async throws -> Bool {
        let (cached, pinned) = (object(.cache)(stored.id), object(.pinned)(stored.id))
        if stored.keys.contains(pinned) { return true }
        guard stored.keys.contains(cached) else { return false }
        return try await objects.copy(cached, to: pinned)
    }

    /// The copy is made even if the cache has one, since that may be about to expire.
    private func moveToCache(_ stored: StoredObjects, _ object: Object) async throws {
        let pinned = object(.pinned)(stored.id)
        guard stored.keys.contains(pinned) else { return }
        if try await objects.copy(pinned, to: object(.cache)(stored.id)) {
            try await objects.delete(pinned)
        }
    }
}
