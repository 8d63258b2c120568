// A pin copies objects to the pinned shelf and leaves the others to expire. If it removed them,
// a pin and an unpin on two replicas at once could each remove the copy that the other relies on.
extension SharedTier {
    /// Sets the pin, higher or lower. What the bucket lacks is sent from `store`.
    ///
    /// Throws `notFound` or `sourceEvicted` if neither has what is to be pinned.
    package func pin(_ id: AudioID, _ pin: Pin, from store: Store? = nil) async throws {
        try await turns.take(id) {
            try await reach {
                var holdings = try await Holdings(of: id, in: bucket)
                if let store, !holdings.hasSummary || (pin == .source && !holdings.hasSource) {
                    try await send(id, from: store)
                    holdings = try await Holdings(of: id, in: bucket)
                }
                guard holdings.hasSummary else { throw StoreError.notFound }
                if pin == .summary {
                    try await lower(id, Shelf.source)
                } else if try await !raise(holdings, Shelf.source) {
                    throw StoreError.sourceEvicted
                }
                guard try await raise(holdings, Shelf.summary) else { throw StoreError.notFound }
                try await announce(.pin, id)
            }
        }
    }

    /// Unknown or unpinned audio is no error.
    package func unpin(_ id: AudioID) async throws {
        try await turns.take(id) {
            try await reach {
                try await lower(id, Shelf.source)
                try await lower(id, Shelf.summary)
                try await announce(.pin, id)
            }
        }
    }

    /// Sends what `store` has of some audio, which may be nothing.
    func send(_ id: AudioID, from store: Store) async throws {
        let (summary, source) = try await disk.run { try (store.summary(id), store.source(id)) }
        if let summary { try await send(id, summary: summary, source: source, pin: nil) }
    }

    private typealias Object = (Shelf) -> (AudioID) -> String

    private func raise(_ holdings: Holdings, _ object: Object) async throws -> Bool {
        let pinned = object(.pinned)(holdings.id)
        if holdings.keys.contains(pinned) { return true }
        return try await bucket.copy(object(.cache)(holdings.id), to: pinned)
    }

    private func lower(_ id: AudioID, _ object: Object) async throws {
        let pinned = object(.pinned)(id)
        if try await bucket.copy(pinned, to: object(.cache)(id)) { try await bucket.delete(pinned) }
    }
}
