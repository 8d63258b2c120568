import WavecrestSystem

extension SharedTier {
    /// How far back each reading of the journal starts, for slow writes and clocks that differ.
    private static let overlap = 600 * Timestamp.second
    /// Sending what an outage held back must not delay the next look at the deletes.
    private static let timeForBacklog = Duration.seconds(10)

    /// Applies to `store` the deletes, pins and unpins since it was last reconciled, however long
    /// ago, and gives the ids that changed. With no news it costs one request.
    ///
    /// It throws only if nothing changed; what a failure leaves undone, the next call does.
    package func reconcile(_ store: Store) async throws -> [AudioID] {
        var changed: [AudioID] = []
        do {
            try await reach {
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
        // Nothing that happened before concerns an empty store.
        let last = store.usage.entries == 0 ? now : await disk.run { store.lastReconciled }
        let start = Change.start(at: min(last, now) - Self.overlap)
        let changes = Set(
            try await bucket.list(Change.prefix, after: start).compactMap(Change.init))
        let news = state.withLock { state in
            state.applied.formIntersection(changes)
            return changes.subtracting(state.applied)
        }
        // A change to audio that is not here stays news: a stale copy may be on its way in.
        for (id, changes) in Dictionary(grouping: news, by: \.id) where store.entry(id) != nil {
            if try await turns.take(id, { try await apply(changes, to: id, in: store) }) {
                changed.append(id)
            }
            state.withLock { $0.applied.formUnion(changes) }
        }
        await disk.run { store.saveLastReconciled(now) }
    }

    private func apply(_ changes: [Change], to id: AudioID, in store: Store) async throws -> Bool {
        let holdings = try await Holdings(of: id, in: bucket)
        let uploaded = state.withLock { $0.unpublished[id] } ?? 0
        if !holdings.hasSummary,
            changes.contains(where: { $0.kind == .delete && $0.time > uploaded })
        {
            return try await disk.run { try store.delete(id) }
        }
        guard store.entry(id)?.pin != holdings.pin else { return false }
        do {
            try await disk.run { try store.changing { try store.setPin(holdings.pin, on: id) } }
            return true
        } catch StoreError.full {
            // The bucket holds the pin, and this replica can fetch the audio from there.
            return false
        }
    }

    private func sendBacklog(from store: Store) async throws {
        let deadline = ContinuousClock.now + Self.timeForBacklog
        for id in state.withLock({ Array($0.unpublished.keys) }) where .now < deadline {
            try await turns.take(id) {
                guard state.withLock({ $0.unpublished[id] }) != nil else { return }
                try await send(id, from: store)
                state.withLock { $0.unpublished[id] = nil }
            }
        }
    }
}

extension Store {
    private var reconciledPath: String { "\(directory.root)/reconciled" }

    /// If this is lost or stale, more of the journal is read again, which does no harm.
    fileprivate var lastReconciled: Timestamp {
        let text = String(decoding: (try? Files.read(reconciledPath)) ?? [], as: UTF8.self)
        return max(0, Timestamp(text) ?? 0)
    }

    fileprivate func saveLastReconciled(_ time: Timestamp) {
        try? directory.stage(Array(String(time).utf8)).move(to: reconciledPath)
    }
}
