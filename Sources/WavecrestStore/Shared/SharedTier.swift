import Synchronization
import WavecrestSystem

/// Shares summaries, sources, pins and deletes between replicas, through an object store.
///
/// Calls throw `StoreError.unavailable` when the object store is down. For a while afterwards they
/// throw at once without trying, so that requests do not each wait for a timeout.
package final class SharedTier: Sendable {
    struct State {
        var outage: (until: ContinuousClock.Instant, error: StoreError)?
        /// The uploads that have not yet reached the object store, with the time of each.
        var unpublished: [AudioID: Timestamp] = [:]
        /// The journal entries that were already applied, and are recent enough to be listed again.
        var applied: Set<JournalEntry> = []
        /// The keys of sources that came with the wrong hash, which the next upload replaces.
        var damaged: Set<String> = []
    }

    private static let unpublishedLimit = 10_000
    private static let deletesAtOnce = 16

    let objects: any ObjectStore
    let state = Mutex(State())
    /// Runs operations on one id in order. Otherwise a slow upload could finish after a later
    /// delete, and bring the audio back.
    let queue = KeyedQueue<AudioID>()
    let disk = BlockingPool(width: 2)
    private let pause: Duration

    /// `pause` is how long calls fail at once after the object store has failed.
    package init(_ objects: any ObjectStore, pause: Duration = .seconds(5)) {
        self.objects = objects
        self.pause = pause
    }

    /// Uploads audio for the other replicas. It never weakens a pin, and skips a source that is
    /// already there.
    ///
    /// Call it for every upload, known or not: another replica may have deleted the audio. If it
    /// fails, `reconcile` sends the audio later, without the pin.
    package func publish(
        _ id: AudioID, summary: StoredSummary, source: FileDescriptor?, pin: Pin?
    ) async throws {
        try await queue.run(id) {
            do {
                try await unlessDown {
                    try await send(id, summary: summary, source: source, pin: pin)
                }
            } catch {
                state.withLock {
                    if $0.unpublished.count < Self.unpublishedLimit { $0.unpublished[id] = .now }
                }
                throw error
            }
        }
    }

    /// Downloads a summary. Returns nil if the object store has none, or a damaged one.
    package func summary(_ id: AudioID) async throws -> (summary: StoredSummary, pin: Pin?)? {
        try await unlessDown {
            for prefix in KeyPrefix.allCases {
                guard
                    let bytes = try await objects.get(
                        prefix.summary(id), limit: SealedFile.sizeLimit),
                    let summary = SealedFile(opening: consume bytes, label: id.digest)?.summary
                else { continue }
                guard prefix == .pinned else { return (summary, nil) }
                return (summary, try await objects.exists(prefix.source(id)) ? .source : .summary)
            }
            return nil
        }
    }

    /// Downloads a source. Returns nil if the object store has none, or one whose hash is not `id`.
    package func source(_ id: AudioID, into spool: Spool) async throws -> SpooledFile? {
        try await unlessDown {
            for key in KeyPrefix.allCases.map({ $0.source(id) }) {
                guard try await objects.get(key, into: { try spool.append($0) }) else { continue }
                let upload = spool.finish()
                if upload.id == id { return upload }
                // The bytes may have been damaged in transit, so do not delete the object. The next
                // upload of this audio overwrites it.
                state.withLock { _ = $0.damaged.insert(key) }
                break
            }
            return nil
        }
    }

    /// Removes audio from the object store, and tells every replica to delete its copy. Returns
    /// false if it was not there.
    @discardableResult
    package func delete(_ id: AudioID) async throws -> Bool {
        try await queue.run(id) {
            try await unlessDown {
                let stored = try await StoredObjects(of: id, in: objects)
                for key in stored.keys { try await objects.delete(key) }
                try await announce(.delete, id)
                state.withLock { $0.unpublished[id] = nil }
                return stored.hasSummary
            }
        }
    }

    /// Removes all that is not pinned from the object store. Other replicas keep their own copies.
    package func clear() async throws {
        try await unlessDown {
            let keys = try await objects.list(KeyPrefix.cache.rawValue, after: nil)
            try await withThrowingTaskGroup(of: Void.self) { group in
                for (started, key) in keys.enumerated() {
                    if started >= Self.deletesAtOnce { try await group.next() }
                    group.addTask { try await self.objects.delete(key) }
                }
                try await group.waitForAll()
            }
        }
    }

    /// Uploads the source before the summary, so that a replica that finds the summary also finds
    /// the source.
    func send(_ id: AudioID, summary: StoredSummary, source: FileDescriptor?, pin: Pin?)
        async throws
    {
        let stored = try await StoredObjects(of: id, in: objects)
        for key in state.withLock({ $0.damaged.intersection(stored.keys) }) {
            guard let source else { break }
            try await objects.put(source, as: key)
            state.withLock { _ = $0.damaged.remove(key) }
        }
        if pin == .source, stored.pin != .source {
            let key = KeyPrefix.pinned.source(id)
            if try await !objects.copy(KeyPrefix.cache.source(id), to: key), let source {
                try await objects.put(source, as: key)
            }
        } else if let source, !stored.hasSource {
            try await objects.put(source, as: KeyPrefix.cache.source(id))
        }
        let prefix: KeyPrefix = pin == nil && stored.pin == nil ? .cache : .pinned
        let sealed = summary.bytes + SealedFile(summary).trailer(label: id.digest)
        try await objects.put(sealed, as: prefix.summary(id))
        if pin != nil { try await announce(.pin, id) }
        state.withLock { $0.unpublished[id] = nil }
    }

    /// Writes a journal entry. Call it after the change itself, and before telling the client that
    /// the change succeeded.
    func announce(_ kind: JournalEntry.Kind, _ id: AudioID) async throws {
        try await objects.put([], as: JournalEntry(time: .now, id: id, kind: kind).key)
    }

    func unlessDown<Value>(_ work: () async throws -> Value) async throws -> Value {
        if let outage = state.withLock({ $0.outage }), outage.until > .now { throw outage.error }
        do {
            return try await work()
        } catch StoreError.unavailable(let message) {
            state.withLock { $0.outage = (.now + pause, .unavailable(message)) }
            throw StoreError.unavailable(message)
        }
    }
}
