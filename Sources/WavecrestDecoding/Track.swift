import WavecrestSystem
import WavecrestWaveform

/// One of the sound tracks of a file, such as a film's commentary.
public struct Track: Hashable, Sendable {
    /// Tracks after this many are not listed, and cannot be chosen.
    static let mostListed = 128

    /// Its place among the sound tracks, from 1.
    public package(set) var number: Int
    /// FFmpeg's name for its codec, such as "aac" or "pcm_s24le".
    public package(set) var format: String
    /// Zero if the file does not say.
    public package(set) var channelCount: Int
    /// As the file states it, such as "deu".
    public package(set) var language: String?
    /// Its name, such as "Commentary", if the file gives one.
    public package(set) var title: String?
    /// Whether this is the track that is read when none is chosen.
    public package(set) var isDefault: Bool
}

extension Track: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(number)
        writer.write(format)
        writer.write(channelCount)
        writer.write(language ?? "")
        writer.write(title ?? "")
        writer.write(isDefault)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        number = try reader.read(in: 1...Self.mostListed)
        format = try reader.readTagText() ?? ""
        channelCount = try reader.read(in: 0...AudioBounds.channelCounts.upperBound)
        language = try reader.readTagText()
        title = try reader.readTagText()
        isDefault = try reader.readFlag()
    }
}

/// The sound tracks that a job reads. Several are measured as the channels of one programme.
package struct TrackSelection: Hashable, Sendable {
    package static let mostTracks = 16
    /// The track that the file marks as its default, or else the first.
    package static let `default` = TrackSelection()

    /// Counted from 1, in the order of their channels. Empty for the default track.
    package private(set) var numbers: [Int] = []

    private init() {}

    /// Nil unless there are 1 to `mostTracks` numbers, each different and from 1 to 128.
    package init?(_ numbers: [Int]) {
        guard (1...Self.mostTracks).contains(numbers.count), Set(numbers).count == numbers.count,
            numbers.allSatisfy((1...Track.mostListed).contains)
        else { return nil }
        self.numbers = numbers
    }
}

extension TrackSelection: ByteCodable {
    package func write(to writer: inout ByteWriter) { writer.write(numbers) }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let numbers = try reader.readArray(of: Int.self)
        guard let selection = numbers.isEmpty ? .default : Self(numbers) else {
            throw MalformedBytes()
        }
        self = selection
    }
}
