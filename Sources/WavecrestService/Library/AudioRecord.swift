import Synchronization
import WavecrestDecoding
import WavecrestStore
import WavecrestSystem

/// A summary and what is stored with it. It is cached and shared between requests, so it holds
/// nothing that belongs to one of them; that is in `ResolvedAudio`.
final class AudioRecord: Sendable {
    /// Whether a page of a summary that stays on disk could not be read.
    final class Damage: Sendable {
        let isFound = Atomic(false)
    }

    /// Nil for the demo, which is never stored.
    let id: AudioID?
    let summarized: SummarizedAudio
    let sourceSize: Int
    /// The `decoderRevision` of the version that made the summary.
    let revision: Int
    /// Nil if the whole summary is in memory.
    private let damage: Damage?

    init(
        id: AudioID?, summarized: SummarizedAudio, sourceSize: Int, revision: Int,
        damage: Damage? = nil
    ) {
        self.damage = damage
        self.id = id
        self.summarized = summarized
        self.sourceSize = sourceSize
        self.revision = revision
    }

    /// The id as requests and replies write it.
    var name: String { id?.hex ?? DemoAudio.id }
    /// Whether an earlier version made the summary, so that a new decode may give another.
    var isOutdated: Bool { revision < decoderRevision }

    /// Call it after reading levels from the summary, and before using them.
    func checkReads() throws(DamagedSummary) {
        if damage?.isFound.load(ordering: .relaxed) == true { throw DamagedSummary() }
    }
}

/// Levels were read from a summary that turned out to be damaged. It has been dropped, so resolving
/// the audio again makes a new one from the source.
struct DamagedSummary: Error {}

extension AudioRecord {
    /// Nil if the bytes are not a summary that this version can read.
    convenience init?(_ id: AudioID, _ stored: StoredSummary) {
        guard let summarized = try? SummarizedAudio(bytes: stored.bytes) else { return nil }
        self.init(
            id: id, summarized: summarized, sourceSize: stored.sourceSize, revision: stored.revision
        )
    }

    var storedSummary: StoredSummary {
        StoredSummary(revision: revision, sourceSize: sourceSize, bytes: summarized.storedBytes)
    }
}
