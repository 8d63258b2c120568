import WavecrestDecoding
import WavecrestHTTP
import WavecrestStore
import WavecrestSystem
import WavecrestViews

/// One input of one request, once its summary is at hand.
///
/// A request has a list of these, with the main input first. Unlike its `record`, it is never
/// cached: it may hold an upload open, and it says what this request did.
struct ResolvedAudio: Sendable {
    /// A source that needs no store, because it has just arrived or is the demo.
    struct OpenSource: Sendable {
        let file: FileDescriptor
        /// Held so that the file counts towards the spooler's limits for as long as it is in use.
        let slot: SpoolSlot?
        /// May hold the result of the job that the view is about to run.
        var shared: SharedDecode?
    }

    /// The entry, whose summary is that of the default track.
    let record: AudioRecord
    var input = Input.audio
    /// The summary of the tracks that the request chose. For the default track it is `record`.
    var chosen: AudioRecord
    /// What the option `track` said. The links in the reply repeat it.
    var requestedTracks = TrackSelection.default
    /// What jobs and stored keys use. It is `.default` also when the request named the default
    /// track by its number, so that both ways of asking share their results.
    var tracks = TrackSelection.default
    var openSource: OpenSource?
    /// Whether a later request will find it by its id.
    var isStored = true
    /// Whether this request brought it into the store.
    var isNew = false
    /// What the store had once this request's file was added. Another may have deleted it since.
    var entryOnArrival: Entry?
    /// For audio from a URL: when the origin has to be asked again, in Unix seconds.
    var freshUntil: Int?

    init(_ record: AudioRecord) {
        self.record = record
        chosen = record
    }

    var summarized: SummarizedAudio { chosen.summarized }

    /// The headers that name the audio and its warnings in a reply.
    var headers: Headers {
        let codes = summarized.info.warnings.map(\.code.rawValue)
        return codes.isEmpty
            ? ["Audio-Id": record.name]
            : ["Audio-Id": record.name, "Audio-Warnings": codes.joined(separator: ", ")]
    }
}
