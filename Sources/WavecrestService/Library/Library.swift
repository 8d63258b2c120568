import WavecrestCrypto
import WavecrestDecoding
import WavecrestStore
import WavecrestSystem
import WavecrestViews

/// All the audio that the service knows by id: in memory, in its store, or in the shared bucket.
final class Library: Sendable {
    /// About what a recording takes in memory beside its bins, which may be next to nothing.
    private static let overhead = 1024

    let store: Store
    let tier: SharedTier?
    let decoder: Decoder
    let replies: ReplyCache
    let log: Log
    let disk = BlockingPool(width: 8)
    let recent: LRUCache<AudioID, Recording>
    let decodes = SharedWork<AudioID, Recording>()
    private let loads = SharedWork<AudioID, Recording?>()
    private let downloads = SharedWork<AudioID, FileDescriptor?>()
    private let derivations = SharedWork<String, [UInt8]>()

    init(_ configuration: Configuration, metrics: Metrics, log: Log) throws {
        store = try Store(
            directory: configuration.storeDirectory, budget: configuration.storeBudget)
        tier = configuration.bucket.map { SharedTier($0) }
        decoder = Decoder(configuration, metrics: metrics)
        replies = ReplyCache(budget: configuration.memoryCache, store: store, metrics: metrics)
        recent = LRUCache(budget: configuration.memoryCache)
        self.log = log
    }

    func find(_ id: AudioID, observer: Progress.Observer? = nil) async throws -> Recording? {
        if store.touch(id), let known = recent[id] { return known }
        return try await loads.value(for: id, observer: observer) { report in
            try await self.load(id, report: report).map(self.remember)
        }
    }

    func require(_ id: AudioID, observer: Progress.Observer? = nil) async throws -> Recording {
        guard let recording = try await find(id, observer: observer) else {
            throw StoreError.notFound
        }
        return recording
    }

    func source(of recording: Recording) async throws -> FileDescriptor {
        if let file = recording.file { return file }
        guard let id = recording.id, let file = try await source(id) else {
            throw ViewError.sourceEvicted
        }
        return file
    }

    func source(_ id: AudioID) async throws -> FileDescriptor? {
        if let file = try await disk.run({ try self.store.source(id) }) { return file }
        guard let tier else { return nil }
        return try await downloads.value(for: id) { [store, disk] _ in
            guard let upload = try await tier.source(id, into: disk.run(store.makeSpool)) else {
                return nil
            }
            try await disk.run { try store.addSource(upload) }
            return upload.file
        }
    }

    /// Runs a job, unless the store has its result.
    func remembered<Work: Job>(_ job: Work, of recording: Recording) async throws -> Work.Output {
        @Sendable func run() async throws -> Work.Output {
            try await decoder.run(job, on: source(of: recording), of: recording.id)
        }
        guard let id = recording.id, recording.isKept else { return try await run() }
        let key = "\(Work.name) \(job.bytes.hex)"
        let stored = try await disk.run { try self.store.derived(id, key: key) }
        if let output = try? stored.map({ try Work.Output(bytes: $0) }) { return output }
        let bytes = try await derivations.value(for: "\(id) \(key)") { _ in
            let bytes = try await run().bytes
            // The answer is good even if the disk has no room for it.
            try? await self.disk.run { try self.store.putDerived(bytes, for: id, key: key) }
            return bytes
        }
        return try Work.Output(bytes: bytes)
    }

    /// `recording` must not hold its source.
    func remember(_ recording: Recording) -> Recording {
        if let id = recording.id {
            recent.insert(
                recording, for: id, cost: recording.summarized.summary.byteCount + Self.overhead)
        }
        return recording
    }

    func forget(_ id: AudioID) {
        recent.remove(id)
        replies.forget(id)
    }

    /// A summary that is damaged, or older than the decoder, is made again if the source is here.
    private func load(_ id: AudioID, report: @escaping Progress.Observer) async throws -> Recording?
    {
        var found = try await disk.run { try self.store.summary(id).flatMap { Recording(id, $0) } }
        if found == nil, store.entry(id)?.hasSource != true { found = try await loadShared(id) }
        guard found?.revision ?? 0 < decoderRevision, store.entry(id) != nil else { return found }
        do {
            guard let file = try await source(id) else { return found }
            let made = try await decoder.summarize(file, as: id, report: report)
            try? await disk.run {
                // It may have been deleted meanwhile, and must then stay so.
                if self.store.entry(id) != nil {
                    try self.store.putSummary(made.storedSummary, for: id)
                }
            }
            return made
        } catch StoreError.unavailable where found != nil {
            return found
        }
    }

    private func loadShared(_ id: AudioID) async throws -> Recording? {
        guard let (summary, pin) = try await tier?.summary(id), let found = Recording(id, summary)
        else { return nil }
        // Without room here, the bucket still has it for the next request.
        try? await disk.run { try self.store.putSummary(summary, for: id, pin: pin) }
        return found
    }
}
