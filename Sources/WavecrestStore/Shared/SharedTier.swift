import Synchronization
import WavecrestSystem

/// What replicas share through a bucket: summaries, sources, pins and deletes.
///
/// Calls throw `StoreError.unavailable` when the bucket is down, and do so at once for a while
/// afterwards, so that requests for local data do not queue behind a dead host.
package final class SharedTier: Sendable {
    struct State {
        var outage: (until: ContinuousClock.Instant, error: StoreError)?
        /// When each upload was made that has not reached the bucket.
        var unpublished: [AudioID: Timestamp] = [:]
        /// The entries of the journal that were acted on and may be listed again.
        var applied: Set<Change> = []
        /// The keys of sources that came with the wrong hash, which the next upload replaces.
        var damaged: Set<String> = []
    }

    private static let unpublishedLimit = 10_000
    private static let deletesAtOnce = 16

    let bucket: any ObjectStore
    let state = Mutex(State())
    /// Keeps a delete from being overtaken by the slow upload before it.
    let turns = Turns<AudioID>()
    let disk = BlockingPool(width: 2)
    private let pause: Duration

    /// `pause` is how long the bucket is left alone after it has failed.
    package init(_ bucket: any ObjectStore, pause: Duration = .seconds(5)) {
        self.bucket = bucket
        self.pause = pause
    }

    /// Gives audio to the other replicas. It never lowers a pin, nor sends a source twice.
    ///
    /// Call it for every upload, known or not: another replica may have deleted the audio. If it
    /// fails, `reconcile` sends the audio later, without the pin.
    package func publish(
        _ id: AudioID, summary: StoredSummary, source: FileDescriptor?, pin: Pin?
    ) async throws {
        try await turns.take(id) {
            do {
                try await reach { try await send(id, summary: summary, source: source, pin: pin) }
            } catch {
                state.withLock {
                    if $0.unpublished.count < Self.unpublishedLimit { $0.unpublished[id] = .now }
                }
                throw error
            }
        }
    }

    /// Nil if the bucket has none, or a damaged one.
    package func summary(_ id: AudioID) async throws -> (summary: StoredSummary, pin: Pin?)? {
        try await reach {
            for shelf in Shelf.allCases {
                guard
                    let bytes = try await bucket.get(shelf.summary(id), limit: Envelope.sizeLimit),
                    let summary = Envelope(opening: consume bytes, label: id.digest)?.summary
                else { continue }
                guard shelf == .pinned else { return (summary, nil) }
                return (summary, try await bucket.exists(shelf.source(id)) ? .source : .summary)
            }
            return nil
        }
    }

    /// Nil if the bucket has no such source, or one whose hash is not `id`.
    package func source(_ id: AudioID, into spool: Spool) async throws -> Upload? {
        try await reach {
            for key in Shelf.allCases.map({ $0.source(id) }) {
                guard try await bucket.get(key, into: { try spool.append($0) }) else { continue }
                let upload = spool.finish()
                if upload.id == id { return upload }
                // The fault may lie on the way here, so the object is replaced and never deleted.
                state.withLock { _ = $0.damaged.insert(key) }
                break
            }
            return nil
        }
    }

    /// Removes audio from the bucket, and has every replica do the same. False if it was not there.
    @discardableResult
    package func delete(_ id: AudioID) async throws -> Bool {
        try await turns.take(id) {
            try await reach {
                let holdings = try await Holdings(of: id, in: bucket)
                for key in holdings.keys { try await bucket.delete(key) }
                try await announce(.delete, id)
                state.withLock { $0.unpublished[id] = nil }
                return holdings.hasSummary
            }
        }
    }

    /// Removes all that is not pinned from the bucket. Other replicas keep their own copies.
    package func clear() async throws {
        try await reach {
            let keys = try await bucket.list(Shelf.cache.rawValue, after: nil)
            try await withThrowingTaskGroup(of: Void.self) { group in
                for (started, key) in keys.enumerated() {
                    if started >= Self.deletesAtOnce { try await group.next() }
                    group.addTask { try await self.bucket.delete(key) }
                }
                try await group.waitForAll()
            }
        }
    }

    /// The source goes first, so that whoever finds the summary finds the source.
    func send(_ id: AudioID, summary: StoredSummary, source: FileDescriptor?, pin: Pin?)
        async throws
    {
        let holdings = try await Holdings(of: id, in: bucket)
        for key in state.withLock({ $0.damaged.intersection(holdings.keys) }) {
            guard let source else { break }
            try await bucket.put(source, as: key)
            state.withLock { _ = $0.damaged.remove(key) }
        }
        if pin == .source, holdings.pin != .source {
            let key = Shelf.pinned.source(id)
            if try await !bucket.copy(Shelf.cache.source(id), to: key), let source {
                try await bucket.put(source, as: key)
            }
        } else if let source, !holdings.hasSource {
            try await bucket.put(source, as: Shelf.cache.source(id))
        }
        let shelf: Shelf = pin == nil && holdings.pin == nil ? .cache : .pinned
        let sealed = summary.bytes + Envelope(summary).trailer(label: id.digest)
        try await bucket.put(sealed, as: shelf.summary(id))
        if pin != nil { try await announce(.pin, id) }
        state.withLock { $0.unpublished[id] = nil }
    }

    /// Comes after the change itself, which is not acknowledged until this is done too.
    func announce(_ kind: Change.Kind, _ id: AudioID) async throws {
        try await bucket.put([], as: Change(time: .now, id: id, kind: kind).key)
    }

    func reach<Value>(_ work: () async throws -> Value) async throws -> Value {
        if let outage = state.withLock({ $0.outage }), outage.until > .now { throw outage.error }
        do {
            return try await work()
        } catch StoreError.unavailable(let message) {
            state.withLock { $0.outage = (.now + pause, .unavailable(message)) }
            throw StoreError.unavailable(message)
        }
    }
}
