import WavecrestSystem
import WavecrestWaveform

/// Decodes a whole file into its summary.
package struct SummaryJob: Job {
    package static let name = "SummaryJob"

    package init() {}

    package func run(on sources: AudioSources) throws -> SummarizedAudio {
        let source = try sources.audio
        let (builders, info, metadata) = try source.readWithMetadata { shape in
            Grid.segments(of: shape).map(shape.summarizing)
        }
        guard let summary = Summary(joining: builders, sampleRate: info.sampleRate, tiered: false)
        else {
            throw DecodeError.unreadable
        }
        return SummarizedAudio(info: info, summary: summary, metadata: metadata)
    }

    package func accepts(_ output: SummarizedAudio) -> Bool { true }

    package func write(to writer: inout ByteWriter) {}
    package init(from reader: inout ByteReader) {}
}

extension AudioShape {
    /// One segment of this audio's summary.
    func summarizing(_ range: Range<Int>) -> SinkRange<SummarySegment> {
        let builder = SummarySegment(
            channelCount: channelCount, start: range.lowerBound, expectedFrames: frames ?? 0)
        builder.reserve(upTo: min(range.upperBound, frames ?? 0))
        return SinkRange(range, builder)
    }
}

/// All that one decode keeps of a file. It is stored: docs/store.md gives its bytes.
package struct SummarizedAudio: Sendable {
    package let info: AudioInfo
    package let summary: Summary
    /// Nil in a summary from format version 1, and in one that was not made from a file.
    package let metadata: Metadata?
    /// The bytes that it was read from, if it was made with `init(keeping:)`.
    private var encoded: [UInt8]?

    /// The same as `bytes`, but without a copy where that is possible.
    package var storedBytes: [UInt8] { encoded ?? bytes }

    /// Keeps `bytes` for `storedBytes`. That costs nothing, since the summary shares their memory.
    init(keeping bytes: [UInt8]) throws(MalformedBytes) {
        try self.init(bytes: bytes)
        encoded = bytes
    }

    package init(info: AudioInfo, summary: Summary, metadata: Metadata? = nil) {
        self.info = info
        self.summary = summary
        self.metadata = metadata
    }
}

extension SummarizedAudio: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        info.write(to: &writer)
        // Without room for the tags, adding them would copy the whole summary again.
        let tags = metadata?.bytes ?? []
        writer.reserve(summary.encodedSize + tags.count)
        summary.write(to: &writer)
        writer.append(tags[...])
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        info = try AudioInfo(from: &reader)
        summary = try Summary(from: &reader)
        metadata = reader.remaining > 0 ? try Metadata(from: &reader) : nil
        try reader.require(
            info.frames == summary.frames && info.sampleRate == summary.sampleRate
                && info.channelCount == summary.channelCount)
    }
}
