import WavecrestCrypto
import WavecrestDecoding
import WavecrestStore
import WavecrestSystem
import WavecrestViews

/// Keeps the results of jobs with their audio's entry, where they outlive its source.
final class DerivedResults: Sendable {
    private let storage: Storage
    private let computations = SharedWork<String, [UInt8]>()

    init(_ storage: Storage) { self.storage = storage }

    /// The name under which a job's result is stored, such as `AnalysisJob 00ab… track=2`.
    ///
    /// This is a stored format: a change would orphan the results in every existing store.
    static func key<Work: Job>(of job: Work, tracks: TrackSelection) -> String {
        "\(Work.name) \(job.bytes.hex)" + (tracks.optionValue.map { " track=\($0)" } ?? "")
    }

    /// The stored result of `job` on `audio`. If there is none, `compute` makes it and it is
    /// stored. An outdated one is made again too, unless the source has been evicted.
    func result<Work: Job>(
        of job: Work, on audio: ResolvedAudio, observer: Progress.Observer? = nil,
        compute:
            @escaping @Sendable (_ report: @escaping Progress.Observer) async throws -> Work.Output
    ) async throws -> Work.Output {
        guard let id = audio.record.id, audio.isStored else {
            return try await compute(observer ?? { _ in })
        }
        let key = Self.key(of: job, tracks: audio.tracks)
        let stored = try await storage.onDisk { try $0.derived(id, key: key) }
        let kept = try? stored.map { try Work.Output(bytes: $0) }
        if let kept, !job.isOutdated(kept) { return kept }
        do {
            let bytes = try await computations.value(for: "\(id) \(key)", observer: observer) {
                [storage] report in
                let bytes = try await compute(report).bytes
                // The result is good even if the disk has no room for it.
                try? await storage.onDisk { try $0.putDerived(bytes, for: id, key: key) }
                return bytes
            }
            return try Work.Output(bytes: bytes)
        } catch ViewError.sourceEvicted {
            guard let kept else { throw ViewError.sourceEvicted }
            return kept
        }
    }
}
