import WavecrestAdmission
import WavecrestSystem
import WavecrestWaveform

/// Runs another job on a new file, and makes the summary from the samples that it decodes.
///
/// The summary's segments are then the other job's. So the summary may differ from that of
/// `SummaryJob` by rounding, and for Opus by what a seek changes. For AAC, see `Grid`.
struct SummarizingJob: Job {
    struct Output: Sendable {
        let summarized: SummarizedAudio
        /// The other job's. Empty if the audio is not as that job expected.
        let output: [UInt8]
    }

    static let name = "SummarizingJob"

    let other: any Job

    func cost(ofBytes size: Int) -> Cost { SummaryJob().cost(ofBytes: size) + other.extraCost }

    func run(on sources: AudioSources) throws -> Output {
        let source = try sources.audio
        var output: [UInt8] = []
        source.summarizesNextRead = true
        do {
            output = try other.run(on: sources).bytes
        } catch is DecodeError where source.summarized != nil {
            // The view will run its job again, and report that one's error.
        }
        return Output(
            summarized: try source.summarized ?? SummaryJob().run(on: sources), output: output)
    }

    func accepts(_ output: Output) -> Bool { true }
}

extension AudioSource {
    /// As `read`, but decodes the whole file as for the first time, and sets `summarized`.
    func readSummarizing<Sink>(
        expecting known: AudioInfo?, plan: (AudioShape) throws -> [SinkRange<Sink>]
    )
        throws -> (sinks: [Sink], info: AudioInfo)
    {
        var builders: [SummarySegment] = []
        var strategy = try fastestStrategy(known: nil)
        strategy.extraSinks = { shape, ranges in
            builders = ranges.map { shape.summarizing($0).sink }
            return builders
        }
        let (sinks, info, metadata) = addingMetadata(
            to: try strategy.runAdapting(plan), of: strategy)
        summarized = Summary(joining: builders, sampleRate: info.sampleRate, tiered: false).map {
            SummarizedAudio(info: info, summary: $0, metadata: metadata)
        }
        guard known ?? info == info else { throw DecodeError.unreadable }
        return (sinks, info)
    }
}

extension SummarizingJob {
    func write(to writer: inout ByteWriter) {
        writer.write(type(of: other).name)
        other.write(to: &writer)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        let name = try reader.readString()
        guard let type = allJobs.first(where: { $0.name == name }) else { throw MalformedBytes() }
        other = try type.init(from: &reader)
    }
}

extension SummarizingJob.Output: ByteCodable {
    // The summary comes last, since it reads to the end.
    func write(to writer: inout ByteWriter) {
        writer.write(output)
        summarized.write(to: &writer)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        output = try reader.readArray()
        summarized = try SummarizedAudio(from: &reader)
    }
}
