import WavecrestSystem

/// Why a job gave no result.
package struct DecodeError: Error, Hashable, CustomStringConvertible {
    package enum Kind: String, Sendable {
        case emptyBody = "empty-body"
        case unsupportedFormat = "unsupported-format"
        case noAudio = "no-audio"
        case undecodable
        /// The decoder died, hung or made no sense.
        case decoderCrashed = "decoder-crashed"
        /// Too long, or too many channels.
        case tooLong = "too-long"
        case overloaded
    }

    package let kind: Kind
    /// The cause and the remedy, fit for users.
    package let message: String

    package var description: String { message }

    init(_ kind: Kind, _ message: String) { (self.kind, self.message) = (kind, message) }
}

extension DecodeError {
    static let empty = Self(.emptyBody, "The file is empty. Send the bytes of an audio file.")
    static let noFrames = Self(
        .noAudio, "The file holds no samples. Check that the recording or export finished.")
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
    static let tooManyStreams = Self(
        .undecodable,
        "The file is more than \(Survey.mostStreams) streams joined together. "
            + "Export it again as one.")
    static let ffmpegCannotRun = Self(
        .undecodable,
        "This file needs ffmpeg, which is installed but could not be started in confinement. "
            + "Install your system's own ffmpeg package, or a static build.")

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
        try reader.require(message.utf8.count <= 500 && message.utf8.allSatisfy(\.isPrintable))
    }
}
