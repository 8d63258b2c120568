import WavecrestDecoding
import WavecrestStore
import WavecrestSystem

/// Gets summaries in the cheapest way: from memory, the store or the bucket, or else by decoding.
final class SummaryLibrary: Sendable {
    private struct Key: Hashable {
        let id: AudioID
        var tracks = TrackSelection.default
    }

    /// About what a record takes in memory besides its levels. Without it, any number of very short
    /// files would fit in the budget.
    private static let overhead = 1024

    private let storage: Storage
    private let sources: SourceFiles
    private let derived: DerivedResults
    private let jobs: JobRunner
    /// Only for dropping the replies that were rendered from a summary that has gone or changed.
    private let replies: ReplyCache
    private let inMemory: LRUCache<Key, AudioRecord>
    private let loads = SharedWork<AudioID, AudioRecord?>()
    private let decodes = SharedWork<AudioID, AudioRecord>()

    /// `budget` is the bytes of summaries that may be kept in memory.
    init(
        _ storage: Storage, budget: @escaping CacheBudget, sources: SourceFiles,
        derived: DerivedResults,
        jobs: JobRunner, replies: ReplyCache
    ) {
        self.storage = storage
        self.sources = sources
        self.derived = derived
        self.jobs = jobs
        self.replies = replies
        inMemory = LRUCache(budget: budget)
    }

    func hasInMemory(_ id: AudioID) -> Bool { inMemory[Key(id: id)] != nil }

    /// The summary of the default track of stored audio, or nil if the id is not known.
    func find(_ id: AudioID, observer: Progress.Observer? = nil) async throws -> AudioRecord? {
        if storage.store.touch(id), let known = inMemory[Key(id: id)] { return known }
        return try await loads.value(for: id, observer: observer) { report in
            let loaded = try await self.load(id, report: report)
            if let loaded { self.keepInMemory(loaded) }
            return loaded
        }
    }

    /// Like `find`, but throws `StoreError.notFound`.
    func require(_ id: AudioID, observer: Progress.Observer? = nil) async throws -> AudioRecord {
        guard let record = try await find(id, observer: observer) else { throw StoreError.notFound }
        return record
    }

    /// The summary of the default track of a file that has just arrived. It is decoded only if no
    /// up-to-date summary of the same bytes is known.
    func summarize(_ upload: SpooledFile, keepingInMemory: Bool, observer: Progress.Observer?)
        async throws -> AudioRecord
    {
        try await decodes.value(for: upload.id, observer: observer) { [self] report in
            let known = try await known(upload.id)
            if let known, known.revision == decoderRevision { return known }
            let made: AudioRecord
            do {
                made = try await jobs.summarize(upload.file, as: upload.id, report: report)
            } catch let error as DecodeError where error.kind == .decoderUnavailable {
                guard let known else { throw error }
                return known
            }
            if storage.store.entry(upload.id) != nil {
                try await storage.onDisk { try $0.putSummary(made.storedSummary, for: upload.id) }
                forget(upload.id)
            }
            if keepingInMemory { keepInMemory(made) }
            return made
        }
    }

    /// The summary of `audio.tracks`, which are not the default. It is kept as a derived result.
    func summaryOfOtherTracks(of audio: ResolvedAudio, observer: Progress.Observer?) async throws
        -> AudioRecord
    {
        let record = audio.record
        if let id = record.id, let known = inMemory[Key(id: id, tracks: audio.tracks)] {
            return known
        }
        let summarized = try await derived.result(of: SummaryJob(), on: audio, observer: observer) {
            [jobs, sources] report in
            let file = try await sources.open(audio)
            return try await jobs.summarize(
                file, tracks: audio.tracks, as: record.id, report: report
            )
            .summarized
        }
        let ofTracks = AudioRecord(
            id: record.id, summarized: summarized, sourceSize: record.sourceSize,
            revision: record.revision)
        if audio.isStored { keepInMemory(ofTracks, tracks: audio.tracks) }
        return ofTracks
    }

    /// Drops all that memory holds of this audio: its summaries, and the replies made from them.
    func forget(_ id: AudioID) {
        inMemory.removeAll { $0.id == id }
        replies.forget(id)
    }

    func forgetAll() {
        inMemory.removeAll()
        replies.forgetAll()
    }

    func trim() { inMemory.trim() }

    private func keepInMemory(_ record: AudioRecord, tracks: TrackSelection = .default) {
        guard let id = record.id else { return }
        let cost = record.summarized.summary.byteCount + Self.overhead
        inMemory.insert(record, for: Key(id: id, tracks: tracks), cost: cost)
    }

    /// Like `find`, for a caller that has the file. Errors are ignored, since it can decode that.
    private func known(_ id: AudioID) async throws -> AudioRecord? {
        if let known = inMemory[Key(id: id)] { return known }
        let found = try? await find(id)
        try Task.checkCancellation()
        return found
    }

    /// Reads a summary from the store or the bucket. One that is damaged or outdated is made again
    /// from its source. If that cannot be done just now, an outdated one is still served.
    private func load(_ id: AudioID, report: @escaping Progress.Observer) async throws
        -> AudioRecord?
    {
        var found = try await storage.onDisk { try $0.summary(id).flatMap { AudioRecord(id, $0) } }
        if found == nil, storage.store.entry(id)?.hasSource != true {
            found = try await loadFromBucket(id)
        }
        guard found?.isOutdated ?? true, storage.store.entry(id) != nil else { return found }
        do {
            return try await remake(id, report: report) ?? found
        } catch StoreError.unavailable where found != nil {
            return found
        } catch let error as DecodeError where error.kind == .decoderUnavailable && found != nil {
            return found
        }
    }

    /// Decodes the stored source again, and stores the new summary. Nil if there is no source.
    private func remake(_ id: AudioID, report: @escaping Progress.Observer) async throws
        -> AudioRecord?
    {
        guard let file = try await sources.find(id) else { return nil }
        let made = try await jobs.summarize(file, as: id, report: report)
        try? await storage.onDisk { store in
            // The audio may have been deleted during the decode. Storing would bring it back.
            if store.entry(id) != nil { try store.putSummary(made.storedSummary, for: id) }
        }
        forget(id)
        return made
    }

    private func loadFromBucket(_ id: AudioID) async throws -> AudioRecord? {
        guard let (summary, pin) = try await storage.bucket?.summary(id),
            let found = AudioRecord(id, summary)
        else { return nil }
        // If the store has no room for a copy, the next request reads the bucket again.
        try? await storage.onDisk { try $0.putSummary(summary, for: id, pin: pin) }
        return found
    }
}
