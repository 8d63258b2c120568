import WavecrestDecoding
import WavecrestOptions
import WavecrestRendering

/// Why a call to WavecrestKit failed.
///
///     do {
///         let summary = try await AudioFile(path).summary()
///     } catch where error.kind == .unsupportedFormat {
///         print("Not audio: \(error.message)")
///     }
public struct WavecrestError: Error, Hashable, CustomStringConvertible {
    /// What went wrong. Later releases may add kinds, so a `switch` needs a `default`.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// The kind's name, such as "no-audio".
        public let description: String

        /// An argument is out of range, or does not fit the audio.
        public static let invalidArgument = Kind(description: "invalid-argument")
        /// A file could not be opened, read or written.
        public static let fileAccess = Kind(description: "file-access")
        /// The file is not audio, or its format needs FFmpeg and that is not installed.
        public static let unsupportedFormat = Kind(description: "unsupported-format")
        /// There are no samples, as in an empty file or a video with no sound.
        public static let noAudio = Kind(description: "no-audio")
        /// The file is too damaged to decode.
        public static let undecodable = Kind(description: "undecodable")
        /// A track was chosen that the file does not have.
        public static let noSuchTrack = Kind(description: "no-such-track")
        /// The audio is longer, or has more channels, than its `AudioDecoder` allows.
        public static let tooLong = Kind(description: "too-long")
        /// A confined worker crashed or got stuck on the file.
        public static let decoderCrashed = Kind(description: "decoder-crashed")
        /// A decoder cannot start. This is a fault of the system and not of the file.
        public static let decoderUnavailable = Kind(description: "decoder-unavailable")
        /// The bytes are not a saved summary, or are damaged.
        public static let invalidSummary = Kind(description: "invalid-summary")
        /// A PNG could not be drawn, as when it is too large.
        public static let rendering = Kind(description: "rendering")
        /// The task was cancelled.
        public static let cancelled = Kind(description: "cancelled")
    }

    /// For programs to act on.
    public let kind: Kind
    /// The cause and the remedy, for people to read.
    public let message: String

    /// The same as `message`.
    public var description: String { message }

    init(_ kind: Kind, _ message: String) {
        self.kind = kind
        self.message = message
    }
}

extension WavecrestError {
    /// Converts what the modules below throw.
    init(_ error: any Error) {
        switch error {
        case let error as WavecrestError: self = error
        case let error as DecodeError: self.init(Kind(error.kind), error.message)
        case let error as RenderingError: self.init(.rendering, error.description)
        case let error as OptionError: self.init(.invalidArgument, error.message.text { $0 })
        case is CancellationError: self.init(.cancelled, "The task was cancelled.")
        default: self.init(.fileAccess, "The audio cannot be read: \(error).")
        }
    }
}

extension WavecrestError.Kind {
    fileprivate init(_ kind: DecodeError.Kind) {
        self =
            switch kind {
            case .emptyBody, .noAudio: .noAudio
            case .unsupportedFormat: .unsupportedFormat
            case .undecodable: .undecodable
            case .noSuchTrack: .noSuchTrack
            case .tooLong: .tooLong
            case .decoderCrashed: .decoderCrashed
            case .decoderUnavailable, .overloaded: .decoderUnavailable
            }
    }
}

/// Runs code of the modules below, and turns what it throws into a `WavecrestError`.
func convertingErrors<Value>(_ body: () throws -> Value) throws(WavecrestError) -> Value {
    do {
        return try body()
    } catch {
        throw WavecrestError(error)
    }
}
