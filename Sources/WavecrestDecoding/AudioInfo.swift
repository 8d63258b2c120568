import WavecrestSystem

/// Raised whenever a change makes some file decode differently, so that summaries are made again.
package let decoderRevision = 1

/// What a whole decode found. It is stored, so its byte form stays as it is.
package struct AudioInfo: Hashable, Sendable {
    /// How a later job reaches the same samples as the decode that made this.
    package enum Route: UInt8, Sendable {
        case fromStart, seeking, rescuedByFFmpeg
    }

    static let sampleRates = 1...10_000_000
    static let mostChannels = 1024
    static let mostFrames = 1 << 44

    /// The first rate in the file.
    package var sampleRate: Int
    /// The largest count in the file.
    package var channelCount: Int
    /// Counted while decoding, at `sampleRate`.
    package var frames: Int
    /// A short name such as "mp3".
    package var format: String
    package var mediaType: String
    package var warnings: [AudioWarning]
    package var route: Route
    var landmarks: Landmarks?

    package var duration: Double { Double(frames) / Double(sampleRate) }

    /// Whether a job that needs only these frames has little to decode.
    package func reachesQuickly(_ range: Range<Int>) -> Bool {
        let decoded = route == .seeking ? range.count : range.upperBound
        return Double(decoded) / Double(sampleRate) <= DecodeLimits.shortDuration
    }

    package init(
        sampleRate: Int, channelCount: Int, frames: Int, format: String = "wav",
        mediaType: String = "audio/wav", warnings: [AudioWarning] = [], route: Route = .fromStart
    ) {
        self.sampleRate = sampleRate
        self.channelCount = channelCount
        self.frames = frames
        self.format = format
        self.mediaType = mediaType
        self.warnings = warnings
        self.route = route
    }
}

extension AudioInfo: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(sampleRate)
        writer.write(channelCount)
        writer.write(frames)
        writer.write(format)
        writer.write(route.rawValue)
        writer.write(warnings.count)
        for warning in warnings { writer.write(warning.code.rawValue) }
        writer.write(optional: landmarks)
    }

    /// Only names are read. Every text that users see comes from our own lists.
    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        sampleRate = try reader.read(in: Self.sampleRates)
        channelCount = try reader.read(in: 1...Self.mostChannels)
        frames = try reader.read(in: 1...Self.mostFrames)
        let known: FileFormat = try reader.readName()
        format = known.rawValue
        mediaType = known.mediaType
        guard let route = Route(rawValue: try reader.read()) else { throw MalformedBytes() }
        self.route = route
        warnings = []
        for _ in 0..<(try reader.read(in: 0...AudioWarning.Code.allCases.count)) {
            warnings.append(AudioWarning(code: try reader.readName()))
        }
        landmarks = try reader.readOptional()
    }
}

extension ByteReader {
    mutating func readName<Name: RawRepresentable<String>>() throws(MalformedBytes) -> Name {
        guard let name = Name(rawValue: try readString()) else { throw MalformedBytes() }
        return name
    }
}
