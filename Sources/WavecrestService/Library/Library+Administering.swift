import WavecrestStore
import WavecrestViews

// With a bucket, none of these changes is acknowledged until the bucket has it too.
extension Library {
    /// With `.source`, pins as much as there is.
    func pin(_ id: AudioID, upTo most: Pin) async throws {
        let pin: Pin = try await durably {
            _ = try await require(id)
            guard most == .source, try await source(id) != nil else { return .summary }
            return .source
        }
        let before = store.entry(id)?.pin
        try await disk.run { try self.store.pin(id, pin) }
        try await confirmPin(of: id, orRestore: before) { try await $0.pin(id, pin, from: store) }
    }

    /// Gives the recording, since it may be evicted as soon as it is unpinned.
    func unpin(_ id: AudioID) async throws -> Recording {
        let recording = try await durably { try await require(id) }
        try await durably { try await tier?.unpin(id) }
        try await disk.run { try self.store.unpin(id) }
        return recording
    }

    func delete(_ id: AudioID) async throws {
        let wasShared = try await durably { try await tier?.delete(id) == true }
        let wasHere = try await disk.run { try self.store.delete(id) }
        forget(id)
        guard wasShared || wasHere else { throw StoreError.notFound }
    }

    func clear() async throws {
        try await durably { try await tier?.clear() }
        try await disk.run(store.clear)
        recent.removeAll()
        replies.forgetAll()
    }

    /// Takes over the deletes and pins of other replicas.
    func reconcile() async {
        do {
            for id in try await tier?.reconcile(store) ?? [] where store.entry(id) == nil {
                forget(id)
            }
        } catch {
            if !Task.isCancelled {
                log.write(.warning, "The bucket cannot be read", [("reason", .string("\(error)"))])
            }
        }
    }

    /// Tells the bucket of a pin that the store has taken, and takes that back if this fails.
    func confirmPin(
        of id: AudioID, orRestore before: Pin?, _ share: (SharedTier) async throws -> Void
    ) async throws {
        guard let tier else { return }
        do {
            try await durably { try await share(tier) }
        } catch {
            try? await disk.run { [store] in
                try before.map { try store.pin(id, $0) } ?? store.unpin(id)
            }
            throw error
        }
    }

    private func durably<Value>(_ change: () async throws -> Value) async throws -> Value {
        do {
            return try await change()
        } catch StoreError.unavailable(let reason) {
            throw Problem(
                .notDurable, "The bucket did not take this change, so it does not hold. \(reason)")
        }
    }
}
