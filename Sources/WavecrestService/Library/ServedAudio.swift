import WavecrestDecoding
import WavecrestText
import WavecrestViews

/// A recording as one caller's view sees it.
struct ServedAudio: Audio {
    let recording: Recording
    let library: Library
    let identity: [JSON.Member]
    let grain: Int
    let trace: Trace

    var knownInfo: AudioInfo? { recording.summarized.info }

    func summary() -> SummarizedAudio { recording.summarized }

    func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        try await trace.measure("measure") {
            try await library.decoder.run(job, on: library.source(of: recording), of: recording.id)
        }
    }

    func remembered<Work: Job>(_ job: Work) async throws -> Work.Output {
        try await trace.measure("measure") { try await library.remembered(job, of: recording) }
    }
}
