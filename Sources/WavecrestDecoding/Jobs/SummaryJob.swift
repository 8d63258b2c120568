import WavecrestSystem
import WavecrestWaveform

/// Decodes a whole file into its summary.
package struct SummaryJob: Job {
    package static let name = "SummaryJob"

    package init() {}

    package func run(on sources: AudioSources) throws -> SummarizedAudio {
        let source = try sources.audio
        let (builders, info, metadata) = try source.readWithMetadata { shape in
            shape.split(AudioShape.everything).map { frames in
                let builder = SummarySegment(
                    channelCount: shape.channelCount, start: frames.lowerBound,
                    expectedFrames: shape.frames ?? 0)
                builder.reserve(upTo: min(frames.upperBound, shape.frames ?? 0))
                return SinkRange(frames, builder)
            }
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

/// All that one decode keeps of a file. It is stored: docs/store.md gives its bytes.
package struct SummarizedAudio: Sendable {
    package let info: AudioInfo
    package let summary: Summary
    /// Nil in a summary from format version 1, and in one that was not made from a file.
    package let metadata: Metadata?

    package init(info: AudioInfo, summary: Summary, metadata: Metadata? = nil) {
        self.info = info
        self.summary = summary
        self.metadata = metadata
    }
}

extension SummarizedAudio: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        info.write(to: &writer)
        summary.write(to: &writer)
        metadata?.write(to: &writer)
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
