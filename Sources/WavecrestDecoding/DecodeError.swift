import WavecrestSystem

/// Why a job gave no result.
package struct DecodeError: Error, Hashable, CustomStringConvertible {
    package enum Kind: String, Sendable {
        case emptyBody = "empty-body"
        case unsupportedFormat = "unsupported-format"
        case noAudio = "no-audio"
        case undecodable
        /// A track was chosen that the file does not have.
        case noSuchTrack = "no-such-track"
        /// A decoder cannot start on this system, whatever the file.
        case decoderUnavailable = "decoder-unavailable"
        /// The decoder died, hung or sent a malformed result.
        case decoderCrashed = "decoder-crashed"
        /// Too long, or too many channels.
        case tooLong = "too-long"
        case overloaded
    }

    package let kind: Kind
    /// The cause and the remedy, fit for users.
    package let message: String

    package var description: String { message }

    init(_ kind: Kind, _ message: String) {
        self.kind = kind
        self.message = message
    }
}

extension DecodeError {
    static let empty = Self(.emptyBody, "The file is empty. Send the bytes of an audio file.")
    static let noFrames = Self(
        .noAudio, "The file holds no samples. Check that the recording or export finished.")
    static let cutInsideTag = Self(
        .noAudio, "The file is cut short inside its tags, before any sound. Get a whole copy.")
    static let unreadable = Self(
        .undecodable, "The file could not be read to its end, or changed meanwhile. Try again.")
    static let crashed = Self(
        .decoderCrashed,
        "The decoder crashed on this file, which is probably damaged. Export it again.")
    static let hung = Self(
        .decoderCrashed,
        "The decoder got stuck on this file, which is probably damaged. Export it again.")
    static let queueFull = Self(
        .overloaded, "Too many files are waiting to be decoded. Try again shortly.")
    static let shuttingDown = Self(.overloaded, "The service is stopping. Try again shortly.")

    static let unfinishedRecording = Self(
        .undecodable,
        "This MP4 file has no index (its moov box), so the recording was never finished or the "
            + "file is cut short. Copy it again, or repair it with the app that recorded it.")
    static let unfollowableRecording = Self(
        .unsupportedFormat,
        "This MP4 file has its index after its sound, so it cannot be read while it grows. "
            + "Record it as fragmented MP4, or in another format such as MP3, Ogg or WAV.")
    static let liveTracks = Self(
        .noSuchTrack, "A live stream is read one track at a time. Choose only one.")
    static let tooManyStreams = Self(
        .undecodable,
        "The file is more than \(Survey.mostStreams) streams joined together. "
            + "Export it again as one.")
    static let tracksChangeChannels = Self(
        .unsupportedFormat,
        "One of these tracks gains channels partway, so they cannot be measured together. "
            + "Choose one track at a time.")
    static let cannotResample = Self(
        .decoderUnavailable,
        "The sample rates differ, and comparing them needs libsoxr, which cannot be loaded. "
            + "Install the package libsoxr0.")
    static let workerCannotStart = Self(
        .decoderUnavailable,
        "The decoder's process cannot start or confine itself. This is a fault of the system, not "
            + "of the file. Check the limits and the seccomp policy that Wavecrest runs under.")

    /// The same error, saying which of a job's several inputs it is about.
    func concerning(_ input: String) -> Self { Self(kind, "\(input): \(message)") }

    /// `cause` is a short phrase, such as the first error that ffmpeg printed.
    static func ffmpegCannotRun(_ cause: String) -> Self {
        Self(
            .decoderUnavailable,
            "This file needs ffmpeg, which is installed but does not work in confinement (\(cause)). "
                + "This is a fault of the system, not of the file. Install your system's ffmpeg "
                + "package or a static build; a snap or a wrapper script cannot start.")
    }

    static func noTrack(_ number: Int, among count: Int) -> Self {
        let tracks = count == 1 ? "only one sound track" : "\(count) sound tracks, counted from 1"
        return Self(.noSuchTrack, "There is no track \(number). The file has \(tracks).")
    }

    static func noSoundTrack(isVideo: Bool) -> Self {
        Self(.noAudio, "The \(isVideo ? "video" : "file") has no sound track. Send one with sound.")
    }

    static func cannotStart(_ cause: Errno) -> Self {
        Self(.overloaded, "A decoder could not be started (\(cause)). Try again shortly.")
    }

    static func damaged(_ format: FileFormat) -> Self {
        Self(
            .undecodable,
            "The file looks like \(format.title), but is damaged or in a variant that cannot be "
                + "decoded. Export it again, for example as WAV, FLAC or MP3.")
    }

    static func needsFFmpeg(_ format: FileFormat) -> Self {
        Self(
            .unsupportedFormat,
            "This \(format.title) file can only be decoded by ffmpeg, which is not installed. "
                + "Install ffmpeg, or export the audio again as WAV, FLAC or MP3.")
    }
}

extension DecodeError: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(kind.rawValue)
        writer.write(message)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        kind = try reader.readName()
        message = try reader.readString()
        // The message comes from a worker, and goes into replies and logs.
        try reader.require(message.utf8.count <= 500 && message.utf8.allSatisfy(\.isPrintable))
    }
}
