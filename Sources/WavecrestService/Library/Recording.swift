import WavecrestDecoding
import WavecrestStore
import WavecrestSystem

/// Audio that the service has found and summarised.
struct Recording: Sendable {
    /// Nil for the demo.
    let id: AudioID?
    let summarized: SummarizedAudio
    let sourceSize: Int
    /// The decoder's revision that made the summary.
    var revision = decoderRevision
    /// Whether a later request will find it by name.
    var isKept = true
    /// Whether this request brought it to the store.
    var isNew = false
    /// The source, where it is at hand without the store.
    var file: FileDescriptor?
    /// Counts `file` among the spooled bytes for as long as it is held.
    var lease: Intake.Lease?
    /// When the URL that led here has to be asked again, in Unix seconds.
    var freshUntil: Int?

    var name: String { id?.hex ?? DemoAudio.id }
}

extension Recording {
    /// Nil if the bytes are not a summary that this version can read.
    init?(_ id: AudioID, _ stored: StoredSummary) {
        guard let summarized = try? SummarizedAudio(bytes: stored.bytes) else { return nil }
        self.init(
            id: id, summarized: summarized, sourceSize: stored.sourceSize, revision: stored.revision
        )
    }

    var storedSummary: StoredSummary {
        StoredSummary(revision: revision, sourceSize: sourceSize, bytes: summarized.bytes)
    }
}
