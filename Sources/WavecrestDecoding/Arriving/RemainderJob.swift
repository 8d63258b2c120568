import WavecrestAdmission
import WavecrestSystem
import WavecrestWaveform

/// Decodes the cells of a whole file that were not decoded while it arrived.
///
/// It decodes a few of the earlier cells again too. If those come out as before, then the file's
/// end has not changed how its start is read.
struct RemainderJob: Job {
    struct Remainder: Sendable {
        let info: AudioInfo
        let metadata: Metadata
        /// The repeated cells, and then the rest. Empty if the file cannot be decoded in cells.
        let parts: [SummaryPart]
    }

    static let name = "RemainderJob"

    /// The cut of the `Grid` at which the rest begins.
    let start: Int
    /// The cuts at which the repeated cells begin, in order.
    let repeated: [Int]
    let binSize: Int
    /// The share of the file that is left, from 0 to 1.
    var share = 1.0

    func cost(ofBytes size: Int) -> Cost {
        SummaryJob().cost(ofBytes: Int(Double(size) * share))
    }

    var isBrief: Bool { true }

    func run(on sources: AudioSources) throws -> Optionally<Remainder> {
        let read = try sources.audio.readRemainder { shape -> [SinkRange<SummarySegment>]? in
            guard let frames = shape.frames,
                Grid.segments(of: shape).contains(where: { $0.lowerBound == start }),
                binSize == SummaryPart.binSize(ofWhole: frames, channelCount: shape.channelCount)
            else { return nil }
            let cells = repeated.map { $0..<Grid.cut(after: $0) }
            return (cells + Grid.segments(of: shape, from: start)).map { shape.summarizing($0) }
        }
        return Optionally(
            read.map {
                Remainder(
                    info: $0.info, metadata: $0.metadata,
                    parts: $0.sinks.compactMap(SummaryPart.init))
            })
    }

    func accepts(_ output: Optionally<Remainder>) -> Bool { true }
}

extension RemainderJob {
    func write(to writer: inout ByteWriter) {
        writer.write(start)
        writer.write(repeated)
        writer.write(binSize)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        self.init(
            start: try reader.read(), repeated: try reader.readArray(), binSize: try reader.read())
    }
}

extension RemainderJob.Remainder: ByteCodable {
    func write(to writer: inout ByteWriter) {
        info.write(to: &writer)
        metadata.write(to: &writer)
        writer.write(list: parts)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        self.init(
            info: try AudioInfo(from: &reader), metadata: try Metadata(from: &reader),
            parts: try reader.readList(atMost: 4096))
    }
}

/// A job's result that may be missing.
struct Optionally<Value: ByteCodable & Sendable>: ByteCodable, Sendable {
    let value: Value?

    init(_ value: Value?) { self.value = value }

    func write(to writer: inout ByteWriter) { writer.write(optional: value) }
    init(from reader: inout ByteReader) throws(MalformedBytes) { value = try reader.readOptional() }
}
