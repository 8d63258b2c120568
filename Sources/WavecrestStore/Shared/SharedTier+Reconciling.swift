import WavecrestSystem

extension SharedTier {
    /// Each reading of the journal starts this long before the previous one, to allow for slow
    /// writes and for replicas whose clocks differ.
    private static let overlap = 600 * Timestamp.second
    /// The time allowed for uploading audio that an outage held back, so that this cannot delay the
    /// next check for deletes.
    private static let timeForBacklog = Duration.seconds(10)

    /// Applies to `store` the deletes, pins and unpins that replicas have made since its last
    /// reconciliation, however long ago, and returns the ids that changed. With no changes it costs
    /// one request.
    ///
    /// If it fails after changing something, it returns those ids instead of throwing, since the
    /// caller must drop them from its caches. The next call finishes the work.
    package func reconcile(_ store: Store) async throws -> [AudioID] {
        var changed: [AudioID] = []
        do {
            try await unlessDown {
                try await applyJournal(to: store, changed: &changed)
                try await sendBacklog(from: store)
            }
        } catch {
            if changed.isEmpty { throw error }
        }
        return changed
    }

    private func applyJournal(to store: Store, changed: inout [AudioID]) async throws {
        let now = Timestamp.now
        // An empty store has nothing that older journal entries could apply to.
        let last = store.usage.entries == 0 ? now : await disk.run { store.lastReconciled }
        let start = JournalEntry.start(at: min(last, now) - Self.overlap)
        let changes = Set(
            try await objects.list(JournalEntry.prefix, after: start).compactMap(JournalEntry.init))
        let news = state.withLock { state in
            state.applied.formIntersection(changes)
            return changes.subtracting(state.applied)
        }
        // Entries for audio that this replica lacks are not marked as applied. A download of that
        // audio may be in progress, and the entry must apply once it has arrived.
        for (id, changes) in Dictionary(grouping: news, by: \.id) where store.entry(id) != nil {
            if try await queue.run(id, { try await apply(changes, to: id, in: store) }) {
                changed.append(id)
            }
            state.withLock { $0.applied.formUnion(changes) }
        }
        await disk.run { store.saveLastReconciled(now) }
    }

    private func apply(_ changes: [JournalEntry], to id: AudioID, in store: Store) async throws
        -> Bool
    {
        let stored = try await StoredObjects(of: id, in: objects)
        let uploaded = state.withLock { $0.unpublished[id] } ?? 0
        if !stored.hasSummary,
            changes.contains(where: { $0.kind == .delete && $0.time > uploaded })
        {
            return try await disk.run { try store.delete(id) }
        }
        guard store.entry(id)?.pin != stored.pin else { return false }
        do {
            try await disk.run { try store.changing { try store.setPin(stored.pin, on: id) } }
            return true
        } catch StoreError.full {
            // There is no room to pin it locally. It stays pinned in the object store, from which
            // this replica can fetch it.
            return false
        }
    }

    private func sendBacklog(from store: Store) async throws {
        let deadline = ContinuousClock.now + Self.timeForBacklog
        for id in state.withLock({ $0.unpublished.keys.shuffled() }) where .now < deadline {
            try await queue.run(id) {
                guard state.withLock({ $0.unpublished[id] }) != nil else { return }
                do {
                    try await send(id, from: store)
                } catch let refusal as ObjectRefusal {
                    // It stays in the backlog, and must not hold up the others.
                    report(.bucketFailed(reason: refusal.reason))
                }
            }
        }
    }
}

extension Store {
    private var reconciledPath: String { "\(directory.root)/reconciled" }

    /// When the journal was last read. If this file is lost or out of date, more of the journal is
    /// read again, which does no harm.
    fileprivate var lastReconciled: Timestamp {
        let text = String(decoding: (try? Files.read(reconciledPath)) ?? [], as: UTF8.self)
        return max(0, Timestamp(text) ?? 0)
    }

    fileprivate func saveLastReconciled(_ time: Timestamp) {
        try? directory.stage(Array(String(time).utf8)).move(to: reconciledPath)
    }
}
