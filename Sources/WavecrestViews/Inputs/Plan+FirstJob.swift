import WavecrestDecoding
import WavecrestWaveform

extension Plan {
    /// The first job that this plan would run on audio of this length and format, if any. To find
    /// out, it runs on silence until it asks for one. See `SharedDecode`.
    package func firstJob(on info: AudioInfo, grain: Int = 1) async -> (any Job)? {
        do {
            _ = try await render(Silence(info: info, grain: grain))
            return nil
        } catch {
            return (error as? Silence.Request)?.job
        }
    }
}

private struct Silence: Audio {
    struct Request: Error {
        let job: any Job
    }

    let info: AudioInfo
    let grain: Int

    var knownInfo: AudioInfo? { info }

    func summary() -> SummarizedAudio {
        let summary = Summary(
            silentFrames: info.frames, channelCount: info.channelCount, sampleRate: info.sampleRate)
        return SummarizedAudio(info: info, summary: summary, metadata: Metadata.empty)
    }

    func run<Work: Job>(_ job: Work) throws -> Work.Output { throw Request(job: job) }
    func remembered<Work: Job>(_ job: Work) throws -> Work.Output { throw Request(job: job) }
}
