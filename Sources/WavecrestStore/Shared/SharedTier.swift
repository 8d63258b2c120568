import Synchronization
import WavecrestSystem

/// Shares summaries, sources, pins and deletes between replicas, through an object store.
///
/// Calls throw `StoreError.unavailable` when the object store fails. If it is down, then for a
/// while afterwards they throw at once without trying, so that requests do not each wait for a
/// timeout.
package final class SharedTier: Sendable {
    struct State {
        var outage: (until: ContinuousClock.Instant, error: StoreError)?
        /// The uploads that have not yet reached the object store, with the time of each.
        var unpublished: [AudioID: Timestamp] = [:]
        /// The journal entries that were already applied, and are recent enough to be listed again.
        var applied: Set<JournalEntry> = []
        /// The keys of objects that are damaged or outdated, which the next upload replaces.
        var stale: Set<String> = []
    }

    private static let unpublishedLimit = 10_000
    private static let deletesAtOnce = 16

    let objects: any ObjectStore
    let state = Mutex(State())
    /// Runs operations on one id in order. Otherwise a slow upload could finish after a later
    /// delete, and bring the audio back.
    let queue = KeyedQueue<AudioID>()
    let disk = BlockingPool(width: 2)
    let report: StoreEvent.Observer
    private let pause: Duration

    /// `pause` is how long calls fail at once after the object store has failed.
    package init(
        _ objects: any ObjectStore, pause: Duration = .seconds(5),
        report: @escaping StoreEvent.Observer = { _ in }
    ) {
        self.report = report
        self.objects = objects
        self.pause = pause
    }

    /// How many uploads wait to be sent again by `reconcile`.
    package var unsentCount: Int { state.withLock { $0.unpublished.count } }

    /// Uploads audio that `store` has just taken, for the other replicas. It never weakens a pin,
    /// and does not write again what is already there.
    ///
    /// Call it for every upload, known or not: another replica may have deleted the audio. If it
    /// fails, `reconcile` sends the audio later, without the pin.
    package func publish(_ id: AudioID, from store: Store, source: FileDescriptor?, pin: Pin?)
        async throws
    {
        try await queue.run(id) {
            do {
                try await unlessDown { try await send(id, from: store, source: source, pin: pin) }
            } catch {
                let isKept = state.withLock {
                    if $0.unpublished.count < Self.unpublishedLimit { $0.unpublished[id] = .now }
                    return $0.unpublished[id] != nil
                }
                if !isKept { report(.notShared(id)) }
                throw error
            }
        }
    }

    /// Has the next upload of this audio replace its summary, since a newer decoder has made another.
    package func noteOutdatedSummary(of id: AudioID) {
        state.withLock {
            guard $0.stale.count < Self.unpublishedLimit else { return }
            $0.stale.formUnion(KeyPrefix.allCases.map { $0.summary(id) })
        }
    }

    /// Downloads a summary. Returns nil if the object store has none, or a damaged one.
    ///
    /// One of more than `large` bytes is downloaded only after `admit` has returned.
    package func summary(
        _ id: AudioID, large: Int = 1 << 30, admit: () async throws -> Void = {}
    ) async throws -> (summary: StoredSummary, pin: Pin?)? {
        try await unlessDown {
            try await firstFound { prefix in
                let key = prefix.summary(id)
                var found: [UInt8]?
                do {
                    found = try await objects.read(key, limit: large)
                } catch is ObjectTooLarge {
                    try await admit()
                    found = try await objects.get(key, limit: SealedFile.sizeLimit)
                }
                guard let bytes = found.take() else { return nil }
                guard let summary = SealedFile(opening: consume bytes, label: id.digest)?.summary
                else {
                    noteDamage(of: key)
                    return nil
                }
                guard prefix == .pinned else { return (summary, nil) }
                do {
                    return (
                        summary, try await objects.exists(prefix.source(id)) ? .source : .summary
                    )
                } catch let refusal as ObjectRefusal where refusal.isDenial {
                    return (summary, .summary)
                }
            }
        }
    }

    /// Downloads a source. Returns nil if the object store has none, or one whose hash is not `id`.
    package func source(_ id: AudioID, into spool: Spool) async throws -> SpooledFile? {
        try await unlessDown {
            let key: String? = try await firstFound { prefix in
                try await objects.get(prefix.source(id)) { try spool.append($0) }
                    ? prefix.source(id) : nil
            }
            guard let key else { return nil }
            let upload = spool.finish()
            if upload.id == id { return upload }
            noteDamage(of: key)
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
    func send(_ id: AudioID, from store: Store, source: FileDescriptor?, pin: Pin?) async throws {
        let stored = try await StoredObjects(of: id, in: objects)
        let stale = state.withLock { $0.stale.intersection(stored.keys) }
        func put(_ file: FileDescriptor, as key: String) async throws {
            try await objects.put(file, as: key)
            state.withLock { _ = $0.stale.remove(key) }
        }
        for key in KeyPrefix.allCases.map({ $0.source(id) }) where stale.contains(key) {
            if let source { try await put(source, as: key) }
        }
        if pin == .source {
            if try await !copyToPinned(stored, KeyPrefix.source), let source {
                try await put(source, as: KeyPrefix.pinned.source(id))
            }
        } else if let source, !stored.hasSource {
            try await put(source, as: KeyPrefix.cache.source(id))
        }
        let key = (pin == nil && stored.pin == nil ? KeyPrefix.cache : .pinned).summary(id)
        if !stored.keys.contains(key) || stale.contains(key) {
            if let summary = try await disk.run({ try store.verifiedSummary(id) }) {
                try await put(summary.file, as: key)
            } else if pin != nil {
                throw StoreError.notFound
            } else {
                report(.notShared(id))
            }
        }
        if pin != nil { try await announce(.pin, id) }
        state.withLock { $0.unpublished[id] = nil }
    }

    /// The bytes may have been damaged in transit, so the object is not deleted. The next upload of
    /// this audio overwrites it.
    private func noteDamage(of key: String) {
        state.withLock { _ = $0.stale.insert(key) }
        report(.damagedInBucket(key: key))
    }

    /// Looks under each prefix in turn. A denial may only mean that the object is not there, so it
    /// is thrown only if no other prefix has it.
    private func firstFound<Value>(_ look: (KeyPrefix) async throws -> Value?) async throws
        -> Value?
    {
        var denial: ObjectRefusal?
        for prefix in KeyPrefix.allCases {
            do {
                guard let value = try await look(prefix) else { continue }
                if let denial { report(.bucketFailed(reason: denial.reason)) }
                return value
            } catch let refusal as ObjectRefusal where refusal.isDenial {
                denial = refusal
            }
        }
        if let denial { throw denial }
        return nil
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
        } catch let refusal as ObjectRefusal {
            report(.bucketFailed(reason: refusal.reason))
            throw StoreError.unavailable(refusal.reason)
        } catch StoreError.unavailable(let message) {
            report(.bucketFailed(reason: message))
            state.withLock { $0.outage = (.now + pause, .unavailable(message)) }
            throw StoreError.unavailable(message)
        }
    }
}
