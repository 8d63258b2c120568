import Synchronization
import WavecrestDecoding
import WavecrestText
import WavecrestViews

/// A file and its decoder, as the `Audio` that the views of the command and the server work on.
final class DecodedSource: Audio {
    private let input: JobInput
    private let decoder: AudioDecoder
    private let summarized = Mutex<SummarizedAudio?>(nil)

    let grain = 1

    init(_ input: JobInput, decoder: AudioDecoder) {
        self.input = input
        self.decoder = decoder
    }

    let identity: [JSON.Member] = []
    var knownInfo: AudioInfo? { summarized.withLock { $0?.info } }

    func summary() async throws(WavecrestError) -> SummarizedAudio {
        if let known = summarized.withLock({ $0 }) { return known }
        let made = try await run(SummaryJob())
        summarized.withLock { $0 = made }
        return made
    }

    func run<Work: Job>(_ job: Work) async throws(WavecrestError) -> Work.Output {
        try await decoder.run(job, on: input)
    }

    func remembered<Work: Job>(_ job: Work) async throws(WavecrestError) -> Work.Output {
        try await run(job)
    }
}
