import WavecrestStore
import WavecrestText

/// Changes what is stored: adds, pins, unpins and deletes audio.
///
/// With a bucket, a pin, an unpin or a delete succeeds only once the bucket has it too. Otherwise
/// another replica would undo it.
final class StoreEditor: Sendable {
    private let storage: Storage
    private let library: SummaryLibrary
    private let sources: SourceFiles
    private let log: Log
    /// Each change has steps in the store and in the bucket, so those of one id must not interleave.
    private let changes = KeyedQueue<AudioID>()

    init(storage: Storage, library: SummaryLibrary, sources: SourceFiles, log: Log) {
        self.storage = storage
        self.library = library
        self.sources = sources
        self.log = log
    }

    /// Summarises a file that has arrived, and stores as much of it as `policy` asks for.
    ///
    /// A full store is an error only if the audio was to be pinned. Otherwise the request goes on,
    /// and the result says that the audio is not stored.
    func add(_ received: ReceivedFile, _ policy: StoragePolicy, observer: Progress.Observer?)
        async throws -> ResolvedAudio
    {
        let upload = received.spooled
        let isToBeStored = policy.extent != .nothing
        let record = try await library.summarize(
            received, keepingInMemory: isToBeStored, observer: observer)
        var audio = ResolvedAudio(record)
        try await changes.run(upload.id) {
            let wasStored = storage.store.entry(upload.id) != nil
            do {
                if isToBeStored { audio = ResolvedAudio(try await write(upload, record, policy)) }
            } catch StoreError.full(let reason) where policy.pin == nil {
                log.write(
                    .warning, "Audio was answered but not stored", [("reason", .string(reason))])
            }
            audio.entryOnArrival = storage.store.entry(upload.id)
            audio.isStored = audio.entryOnArrival != nil
            audio.isNew = audio.isStored && !wasStored
        }
        audio.openSource = .init(file: upload.file, slot: received.slot, shared: received.shared)
        return audio
    }

    /// With `.source`, pins the source if there is one, and else the summary.
    func pin(_ id: AudioID, upTo most: Pin) async throws {
        let pin: Pin = try await durably {
            _ = try await library.require(id)
            guard most == .source, try await sources.find(id) != nil else { return .summary }
            return .source
        }
        try await changes.run(id) {
            let before = storage.store.entry(id)?.pin
            try await storage.onDisk { try $0.pin(id, pin) }
            try await sharePin(of: id, orRestore: before) {
                try await $0.pin(id, pin, from: storage.store)
            }
        }
    }

    /// Returns the record for the reply, since the audio may be evicted as soon as it is unpinned.
    func unpin(_ id: AudioID) async throws -> AudioRecord {
        let record = try await durably { try await library.require(id) }
        try await changes.run(id) {
            try await durably { try await storage.bucket?.unpin(id) }
            try await storage.onDisk { try $0.unpin(id) }
        }
        return record
    }

    func delete(_ id: AudioID) async throws {
        try await changes.run(id) {
            let wasInBucket = try await durably { try await storage.bucket?.delete(id) == true }
            let wasInStore = try await storage.onDisk { try $0.delete(id) }
            library.forget(id)
            guard wasInBucket || wasInStore else { throw StoreError.notFound }
        }
    }

    /// Deletes all that is not pinned.
    func clear() async throws {
        try await durably { try await storage.bucket?.clear() }
        try await storage.onDisk { try $0.clear() }
        library.forgetAll()
    }

    /// Applies the deletes and pins that other replicas have recorded in the bucket.
    func reconcile() async {
        // The bucket reports its own failures, and the next call tries again.
        let changed = (try? await storage.bucket?.reconcile(storage.store)) ?? []
        for id in changed where storage.store.entry(id) == nil { library.forget(id) }
    }

    /// Returns the record to use from now on.
    private func write(_ upload: SpooledFile, _ record: AudioRecord, _ policy: StoragePolicy)
        async throws -> AudioRecord
    {
        let entry = storage.store.entry(upload.id)
        let keepsSource = policy.extent == .source
        let hasAllThatIsWanted = entry.map { $0.hasSource || !keepsSource } == true
        let needsWriting = !hasAllThatIsWanted || policy.pin != nil
        storage.store.touch(upload.id)
        var record = record
        if needsWriting {
            record = try await storage.onDisk { [record, library] store in
                let summary = record.storedSummary
                try record.checkReads()
                try store.add(upload, summary: summary, keepSource: keepsSource, pin: policy.pin)
                return library.settle(record, stored: summary)
            }
        }
        func publish(to bucket: SharedTier) async throws {
            try await bucket.publish(
                upload.id, from: storage.store, source: keepsSource ? upload.file : nil,
                pin: policy.pin)
        }
        if policy.pin != nil {
            try await sharePin(of: upload.id, orRestore: entry?.pin, publish)
        } else if let bucket = storage.bucket {
            // If the bucket is down, a later `reconcile` sends the audio.
            try? await publish(to: bucket)
        }
        return record
    }

    /// Runs `share` to tell the bucket of a pin that the store has already taken. If that fails,
    /// the store's pin is put back to `before`.
    private func sharePin(
        of id: AudioID, orRestore before: Pin?, _ share: (SharedTier) async throws -> Void
    ) async throws {
        guard let bucket = storage.bucket else { return }
        do {
            try await durably { try await share(bucket) }
        } catch {
            try? await storage.onDisk { store in
                if let before { try store.pin(id, before) } else { try store.unpin(id) }
            }
            throw error
        }
    }

    /// Reports a bucket that cannot be reached as the problem `not-durable`.
    private func durably<Value>(_ change: () async throws -> Value) async throws -> Value {
        do {
            return try await change()
        } catch StoreError.unavailable(let reason) {
            throw Problem(
                .notDurable, "The bucket did not take this change, so it does not hold. \(reason)")
        }
    }
}
