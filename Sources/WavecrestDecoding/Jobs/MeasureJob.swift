import WavecrestAdmission
import WavecrestSystem
import WavecrestWaveform

/// Measures buckets that are finer than the summary, from the samples themselves.
package struct MeasureJob: Job {
    package static let name = "MeasureJob"

    private let buckets: Buckets
    private let info: AudioInfo

    package init(buckets: Buckets, info: AudioInfo) {
        self.buckets = buckets
        self.info = info
    }

    package var isBrief: Bool { info.reachesQuickly(buckets.range) }

    package var extraCost: Cost {
        Cost(seconds: Double(buckets.count) * 5e-8)
            + .result(bytes: buckets.count * (12 * info.channelCount + 4))
    }

    package func run(on sources: AudioSources) throws -> Levels {
        let source = try sources.audio
        let meters = try source.read(known: info) { shape in
            let isWhole = buckets.range == 0..<info.frames
            let segments = isWhole ? Grid.segments(of: shape) : shape.split(buckets.range)
            return segments.map { $0.clamped(to: buckets.range) }.map {
                SinkRange($0, BucketMeter(buckets, frames: $0, channelCount: shape.channelCount))
            }
        }
        guard let levels = Levels(joining: meters.sinks) else { throw DecodeError.unreadable }
        return levels
    }

    package func accepts(_ output: Levels) -> Bool {
        output.count == buckets.count && output.channelCount == info.channelCount
    }

    package func write(to writer: inout ByteWriter) {
        buckets.write(to: &writer)
        info.write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        buckets = try Buckets(from: &reader)
        info = try AudioInfo(from: &reader)
    }
}
