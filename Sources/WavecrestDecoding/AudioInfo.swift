import WavecrestSystem
import WavecrestWaveform

/// Raise this whenever a change makes some file decode differently. Stored summaries of an older
/// revision are then made again from their sources.
package let decoderRevision = 2

/// What decoding a whole file found out about it.
public struct AudioInfo: Hashable, Sendable {
    /// How a later job must decode the file to get the same samples.
    package enum Access: UInt8, Sendable {
        /// In order, from the first frame.
        case fromStart
        /// From any frame.
        case seeking
        /// In order and with FFmpeg, because the format's usual library failed on this file.
        case rescuedByFFmpeg
    }

    static let mostFrames = 1 << 44

    /// The first rate in the file.
    public package(set) var sampleRate: Int
    /// The largest count in the file.
    public package(set) var channelCount: Int
    /// The length, counted while decoding, at `sampleRate`.
    public package(set) var frames: Int
    /// A short name such as "mp3".
    public package(set) var format: String
    /// Such as "audio/mpeg".
    public package(set) var mediaType: String
    /// What was wrong with the file, though it could be decoded.
    public package(set) var warnings: [AudioWarning]
    /// The time on the file's own clock, in seconds, of our frame 0. It is above zero only if all
    /// of the file's tracks start late, as in a capture of a broadcast.
    public package(set) var startTime = 0.0
    /// The file's sound tracks. Empty if it has only one.
    public package(set) var tracks: [Track] = []
    /// The numbers of the tracks that were decoded. Empty if the file has only one.
    public package(set) var tracksRead: [Int] = []
    package var access: Access
    var seekPoints: SeekPoints?

    /// The length in seconds.
    public var duration: Double { Double(frames) / Double(sampleRate) }

    package init(
        sampleRate: Int, channelCount: Int, frames: Int, format: String = "wav",
        mediaType: String = "audio/wav", warnings: [AudioWarning] = [], access: Access = .fromStart
    ) {
        self.sampleRate = sampleRate
        self.channelCount = channelCount
        self.frames = frames
        self.format = format
        self.mediaType = mediaType
        self.warnings = warnings
        self.access = access
    }

    /// Whether a job that needs only these frames has little to decode.
    package func reachesQuickly(_ range: Range<Int>) -> Bool {
        let decoded = access == .seeking ? range.count : range.upperBound
        return Double(decoded) / Double(sampleRate) <= DecodeLimits.shortDuration
    }
}

/// These bytes are stored, and are also part of the keys of stored results. So audio that format
/// version 1 could describe must keep exactly its bytes. docs/store.md gives the layout.
extension AudioInfo: ByteCodable {
    /// Set in the access byte when the start time and the tracks follow the fields of version 1.
    private static let extendedFlag: UInt8 = 0x80

    package func write(to writer: inout ByteWriter) {
        let isExtended = startTime != 0 || !tracks.isEmpty
        writer.write(sampleRate)
        writer.write(channelCount)
        writer.write(frames)
        writer.write(format)
        writer.write(access.rawValue | (isExtended ? Self.extendedFlag : 0))
        writer.write(warnings.count)
        for warning in warnings { writer.write(warning.code.rawValue) }
        writer.write(optional: seekPoints)
        guard isExtended else { return }
        writer.write(startTime)
        writer.write(list: tracks)
        writer.write(tracksRead)
    }

    /// The format and the warnings are read as names, so a worker cannot choose their texts.
    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        sampleRate = try reader.read(in: AudioBounds.sampleRates)
        channelCount = try reader.read(in: AudioBounds.channelCounts)
        frames = try reader.read(in: 1...Self.mostFrames)
        let known: FileFormat = try reader.readName()
        format = known.rawValue
        mediaType = known.mediaType
        let flags: UInt8 = try reader.read()
        guard let access = Access(rawValue: flags & ~Self.extendedFlag) else {
            throw MalformedBytes()
        }
        self.access = access
        warnings = []
        for _ in 0..<(try reader.read(in: 0...AudioWarning.Code.allCases.count)) {
            warnings.append(AudioWarning(code: try reader.readName()))
        }
        seekPoints = try reader.readOptional()
        guard flags & Self.extendedFlag != 0 else { return }
        startTime = try reader.read(in: 0...Timeline.latestTime)
        tracks = try reader.readList(atMost: Track.mostListed)
        tracksRead = try reader.readArray()
        try reader.require(tracksRead.count <= TrackSelection.mostTracks)
        try reader.require(tracksRead.allSatisfy { $0 >= 1 && $0 <= tracks.count })
    }
}
