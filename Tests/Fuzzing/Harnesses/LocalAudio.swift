import Synchronization
import WavecrestSystem
import WavecrestViews

@testable import WavecrestDecoding

/// `shortAudio`, whose jobs run in this process, where the fuzzer sees them.
final class LocalAudio: Audio {
    private static let file = InputFile(try! .inMemory(shortAudio), size: shortAudio.count)
    private static let summarized = try! SummaryJob().run(on: source)

    private static var source: AudioSources { sources([.audio: file]) }

    static func sources(_ files: [InputName: InputFile]) -> AudioSources {
        let context = DecodeContext(ffmpeg: NoFFmpeg())
        return AudioSources(
            files.mapValues { AudioSource(DecodeInput(file: $0), context: context) })
    }

    let grain = 1
    let knownInfo: AudioInfo?
    /// The result of the last job, as a worker would send it.
    let lastReply = Mutex<[UInt8]>([])
    private let forgedReply: [UInt8]?

    /// A server knows the audio, and a command does not. With `forgedReply`, that is every result.
    init(isKnown: Bool = true, forgedReply: [UInt8]? = nil) {
        self.forgedReply = forgedReply
        knownInfo = isKnown ? Self.summarized.info : nil
    }

    func summary() async throws -> SummarizedAudio {
        knownInfo == nil ? try await run(SummaryJob()) : Self.summarized
    }

    func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        let reply = try forgedReply ?? Work(bytes: job.bytes).run(on: Self.source).bytes
        lastReply.withLock { $0 = reply }
        if let output = job.output(from: reply) { return output }
        try require(forgedReply != nil, "An honest worker is believed.")
        throw DecodeError.crashed
    }

    func remembered<Work: Job>(_ job: Work) async throws -> Work.Output { try await run(job) }
}

private struct NoFFmpeg: FFmpegAccess {
    let hasProgram = false

    func loadLibraries() -> Bool { false }
    func startProgram(_: FFmpegRequest) -> FFmpegPipes? { nil }
    func finishProgram(_: FFmpegRequest, gaveSamples: Bool) -> Bool { false }
}
