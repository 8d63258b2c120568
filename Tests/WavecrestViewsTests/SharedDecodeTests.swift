import Testing
import WavecrestDecoding
import WavecrestSystem
import WavecrestTestSupport
import WavecrestViews

struct SharedDecodeTests {
    /// New audio as the server has it after one decode. It refuses a second.
    private struct DecodedOnce: Audio {
        let shared: SharedDecode
        let summarized: SummarizedAudio
        let grain = 1

        var knownInfo: AudioInfo? { summarized.info }

        func summary() -> SummarizedAudio { summarized }
        func run<Work: Job>(_ job: Work) throws -> Work.Output {
            try #require(shared.takeOutput(of: job))
        }
        func remembered<Work: Job>(_ job: Work) throws -> Work.Output { try run(job) }
    }

    /// Long enough for two segments.
    static let wav: [UInt8] = {
        var random = SeededRandom(seed: 9)
        return wavFile(
            (0..<1_100_001).map {
                Float.random(in: -1...1, using: &random) * Float($0 % 9001) / 1e4
            })
    }()

    private func plan(_ name: String, _ query: String) throws -> Plan {
        let view = try #require(Catalog(maxPixels: 1 << 24).views.first { $0.name == name })
        return try view.sizedPlan(options(query, for: view))
    }

    private func decodeOnce(_ file: FileDescriptor, for plan: Plan) async throws -> DecodedOnce? {
        let shared = SharedDecode { await plan.firstJob(on: $0) }
        return try await shared.summarize(JobInput(file: file), workers: workers, progress: nil)
            .map { DecodedOnce(shared: shared, summarized: $0) }
    }

    static let requests = [
        ("peaks.dat", "pixelsPerSecond=20&bits=16"), ("peaks", "format=wavesurfer"),
        ("peaks", "perSecond=100"), ("waveform.png", "tint=bands"), ("spectrum", ""),
        ("spectrogram.png", ""), ("spectrogram", "count=3"), ("analysis", ""),
        ("check", "maxLoudness=0"),
    ]

    @Test(arguments: requests)
    func oneDecodeGivesWhatTwoGive(view: String, query: String) async throws {
        let plan = try plan(view, query)
        let file = try FileDescriptor.inMemory(Self.wav)
        let twice = FileAudio(file, workers: workers)
        let expected = try await twice.summary()
        let once = try #require(try await decodeOnce(file, for: plan))

        #expect(plan.sampleNeed != .unlikely)
        #expect(try await plan.render(once).bytes == plan.render(twice).bytes)
        #expect(once.summarized.info == expected.info)
        let made = once.summarized.summary.levels(count: 5000)
        let levels = expected.summary.levels(count: 5000)
        #expect(made.minima() == levels.minima() && made.maxima() == levels.maxima())
        #expect(zip(made.rms(), levels.rms()).allSatisfy { abs($0 - $1) < 1e-6 })
    }

    /// AAC's noise depends on where a decode starts, and one file must have one summary.
    @Test func aacHasTheSameSummaryWhicheverJobSharesItsDecode() async throws {
        let directory = try TemporaryDirectory()
        let path = directory.path + "/a.m4a"
        try await runProgram(["ffmpeg", "-i", "-", "-b:a", "32k", path], input: Self.wav)
        let file = try FileDescriptor.open(path)
        let twice = FileAudio(file, workers: workers)
        let expected = try await twice.summary()
        for (view, query) in Self.requests {
            let plan = try plan(view, query)
            let once = try #require(try await decodeOnce(file, for: plan))
            #expect(once.summarized.bytes == expected.bytes, "\(view)?\(query)")
            #expect(try await plan.render(once).bytes == plan.render(twice).bytes, "\(view)")
        }
    }

    @Test func whatTheSummaryAnswersRunsNoJob() async throws {
        let file = try FileDescriptor.inMemory(Self.wav)
        for view in ["peaks", "peaks.dat", "waveform.png"] {
            #expect(try plan(view, "").sampleNeed == .unlikely)
            #expect(try await decodeOnce(file, for: plan(view, "")) == nil)
        }
    }

    @Test func aJobForOtherAudioGivesOnlyTheSummary() async throws {
        let plan = try plan("peaks.dat", "pixelsPerSecond=20")
        let wrong = AudioInfo(sampleRate: 8000, channelCount: 1, frames: 900_000)
        let shared = SharedDecode { _ in await plan.firstJob(on: wrong) }
        let input = JobInput(file: try .inMemory(Self.wav))
        let summarized = try await shared.summarize(input, workers: workers, progress: nil)
        #expect(summarized?.summary.frames == 1_100_001)
        let job = try #require(await plan.firstJob(on: wrong) as? MeasureJob)
        #expect(shared.takeOutput(of: job) == nil)
    }
}
