import WavecrestDecoding
import WavecrestStore
import WavecrestText
import WavecrestViews

/// One input of a request: which audio is meant, and which of its tracks.
///
/// A request has a list of these, with the main input first.
struct RequestedInput: Sendable {
    var input = Input.audio
    var reference: AudioReference
    var tracks = TrackSelection.default
    /// Set if an earlier step of this request has resolved it already, tracks and all.
    var found: ResolvedAudio?
}

/// One of the ways in which a request can name audio.
///
/// It is `indirect` to keep it small, since every upload that is waiting for its body holds room
/// for several in its task.
indirect enum AudioReference: Sendable {
    case demo
    case stored(AudioID)
    case remote(RemoteAudio)
    case upload(ReceivedFile, StoragePolicy)
    /// Audio that an earlier step of this request has already found or stored.
    case resolved(ResolvedAudio)

    /// From an id as a request writes it: 64 hex digits, or `demo`.
    init(id text: String) throws(Problem) {
        if text == DemoAudio.id {
            self = .demo
        } else if let id = AudioID(hex: text) {
            self = .stored(id)
        } else {
            throw Problem(
                .notFound,
                "\(quoted(text)) is not an id. An id is the file's SHA-256, as 64 hex digits, or demo."
            )
        }
    }

    /// The audio's id as text. Nil for a URL, whose id is known only after the fetch.
    var name: String? {
        switch self {
        case .demo: DemoAudio.id
        case .stored(let id): id.hex
        case .remote: nil
        case .upload(let received, _): received.spooled.id.hex
        case .resolved(let audio): audio.record.name
        }
    }

    /// The file, if the request's body brought it.
    var upload: SpooledFile? {
        if case .upload(let received, _) = self { received.spooled } else { nil }
    }
}
