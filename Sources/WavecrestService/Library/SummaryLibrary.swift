import WavecrestDecoding
import WavecrestStore
import WavecrestSystem

/// Gets summaries in the cheapest way: from memory, the store or the bucket, or else by decoding.
final class SummaryLibrary: Sendable {
    private let storage: Storage
    private let sources: SourceFiles
    private let derived: DerivedResults
    private let jobs: JobRunner
    /// Only for dropping the replies that were rendered from a summary that has gone or changed.
    private let replies: ReplyCache
    private let summaries: StoredSummaries
    private let loads = SharedWork<AudioID, AudioRecord?>()
    private let decodes = SharedWork<AudioID, AudioRecord>()

    init(
        _ storage: Storage, summaries: StoredSummaries, sources: SourceFiles,
        derived: DerivedResults,
        jobs: JobRunner, replies: ReplyCache
    ) {
        self.storage = storage
        self.sources = sources
        self.derived = derived
        self.jobs = jobs
        self.replies = replies
        self.summaries = summaries
    }

    func hasInMemory(_ id: AudioID) -> Bool { summaries.inMemory(id) != nil }

    /// The summary of the default track of stored audio, or nil if the id is not known.
    func find(_ id: AudioID, observer: Progress.Observer? = nil) async throws -> AudioRecord? {
        if storage.store.touch(id), let known = summaries.inMemory(id) { return known }
        return try await loads.value(for: id, observer: observer) { report in
            try await self.load(id, report: report)
        }
    }

    /// Like `find`, but throws `StoreError.notFound`.
    func require(_ id: AudioID, observer: Progress.Observer? = nil) async throws -> AudioRecord {
        guard let record = try await find(id, observer: observer) else { throw StoreError.notFound }
        return record
    }

    /// The summary of the default track of a file that has just arrived. It is decoded only if no
    /// up-to-date summary of the same bytes is known.
    func summarize(_ received: ReceivedFile, keepingInMemory: Bool, observer: Progress.Observer?)
        async throws -> AudioRecord
    {
        let upload = received.spooled
        defer { received.slot.early.cancel() }
        return try await decodes.value(for: upload.id, observer: observer) { [self] report in
            let known = try await known(upload.id)
            if let known, known.revision == decoderRevision { return known }
            let made: AudioRecord
            do {
                made = try await jobs.summarize(
                    upload.file, as: upload.id, early: received.slot.early, shared: received.shared,
                    report: report)
            } catch let error as DecodeError where error.kind == .decoderUnavailable {
                guard let known else { throw error }
                return known
            }
            if storage.store.entry(upload.id) != nil {
                try await storage.onDisk { try $0.putSummary(made.storedSummary, for: upload.id) }
                forget(upload.id)
            }
            if known != nil { storage.bucket?.noteOutdatedSummary(of: upload.id) }
            if keepingInMemory { summaries.keep(made) }
            return made
        }
    }

    /// The summary of `audio.tracks`, which are not the default. It is kept as a derived result.
    func summaryOfOtherTracks(of audio: ResolvedAudio, observer: Progress.Observer?) async throws
        -> AudioRecord
    {
        let record = audio.record
        if let id = record.id, let known = summaries.inMemory(id, tracks: audio.tracks) {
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
        if audio.isStored { summaries.keep(ofTracks, tracks: audio.tracks) }
        return ofTracks
    }

    /// Drops all that memory holds of this audio: its summaries, and the replies made from them.
    func forget(_ id: AudioID) {
        summaries.forget(id)
        replies.forget(id)
    }

    func forgetAll() {
        summaries.forgetAll()
        replies.forgetAll()
    }

    /// Call it once the store has been given this record as `stored`. Returns the record to use from
    /// now on. Blocks.
    func settle(_ record: AudioRecord, stored: StoredSummary) -> AudioRecord {
        summaries.settle(record, stored: stored)
    }

    /// Like `find`, for a caller that has the file. Errors are ignored, since it can decode that.
    private func known(_ id: AudioID) async throws -> AudioRecord? {
        if let known = summaries.inMemory(id) { return known }
        // A large summary is otherwise checked only as its pages are read, too late to decode it anew.
        if storage.store.entry(id) != nil {
            _ = try? await storage.onDisk { try $0.verifiedSummary(id) }
        }
        let found = try? await find(id)
        try Task.checkCancellation()
        return found
    }

    /// Reads a summary from the store or the bucket. One that is damaged or outdated is made again
    /// from its source. If that cannot be done just now, an outdated one is still served.
    private func load(_ id: AudioID, report: @escaping Progress.Observer) async throws
        -> AudioRecord?
    {
        var found = try await summaries.read(id)
        if found == nil, storage.store.entry(id)?.hasSource != true {
            found = try await summaries.download(id)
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
        storage.bucket?.noteOutdatedSummary(of: id)
        return try await storage.onDisk { [self] store in
            let stored = made.storedSummary
            // The audio may have been deleted during the decode. Storing would bring it back.
            if store.entry(id) != nil { try? store.putSummary(stored, for: id) }
            forget(id)
            return settle(made, stored: stored)
        }
    }
}
