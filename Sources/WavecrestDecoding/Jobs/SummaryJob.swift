import WavecrestSystem
import WavecrestWaveform

/// Decodes a whole file into its summary.
package struct SummaryJob: Job {
    package init() {}

    package func run(on source: AudioSource) throws -> SummarizedAudio {
        let (builders, info) = try source.read { shape in
            shape.split(AudioShape.everything).map { frames in
                let builder = SummaryBuilder(
                    channelCount: shape.channelCount, start: frames.lowerBound,
                    expectedFrames: shape.frames ?? 0)
                builder.reserve(upTo: min(frames.upperBound, shape.frames ?? 0))
                return Part(frames, builder)
            }
        }
        guard let summary = Summary(joining: builders, sampleRate: info.sampleRate, tiered: false)
        else {
            throw DecodeError.unreadable
        }
        return SummarizedAudio(info: info, summary: summary)
    }

    package func accepts(_ output: SummarizedAudio) -> Bool { true }

    package func write(to writer: inout ByteWriter) {}
    package init(from reader: inout ByteReader) {}
}

/// All that one decode keeps of a file. It is stored, so its byte form stays as it is.
package struct SummarizedAudio: Sendable {
    package let info: AudioInfo
    package let summary: Summary

    package init(info: AudioInfo, summary: Summary) { (self.info, self.summary) = (info, summary) }
}

extension SummarizedAudio: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        info.write(to: &writer)
        summary.write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        info = try AudioInfo(from: &reader)
        summary = try Summary(from: &reader)
        try reader.require(
            info.frames == summary.frames && info.sampleRate == summary.sampleRate
                && info.channelCount == summary.channelCount)
    }
}
