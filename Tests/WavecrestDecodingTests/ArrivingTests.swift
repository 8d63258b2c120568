import Testing
import WavecrestSystem
import WavecrestTestSupport
import WavecrestWaveform

@testable import WavecrestDecoding

/// A minute of noise that swells, which is five cells of the grid.
private func swells(as recipe: String, seconds: Int = 60) async throws -> [UInt8] {
    try await synthesize(
        "anoisesrc=r=48000:seed=1:d=\(seconds),volume='0.3+0.25*sin(t)':eval=frame", as: recipe)
}

/// Takes a step at each of a few random sizes, as `EarlyDecoder` would, and then finishes.
private func decodeInSteps(_ bytes: [UInt8], seed: Int) async throws
    -> (finished: SummarizedAudio?, known: [KnownAudio])
{
    var random = SeededRandom(seed: seed)
    let sizes = (0..<5).map { _ in Int.random(in: 1..<bytes.count, using: &random) }
    let input: JobInputs = [.audio: JobInput(file: try .inMemory(bytes))]
    var measured = EarlyCells()
    var known: [KnownAudio] = []
    for size in ([Int.random(in: 1..<9000, using: &random), bytes.count * 3 / 4] + sizes).sorted() {
        let job = measured.nextJob(arrived: size)
        guard case .step(let step) = try await sharedPool.run(job, on: input, size: size),
            let more = measured.add(step, arrived: size, scratch: { try .inMemory([]) })
        else { continue }
        known.append(more)
    }
    guard let job = measured.remainderJob(size: bytes.count),
        let remainder = try await sharedPool.run(job, on: input).value
    else { return (nil, known) }
    return (measured.cells?.joined(with: remainder), known)
}

struct ArrivingTests {
    @Test(arguments: [
        "a.wav", "a.flac", "a.mp3", "-q:a 6 vbr.mp3", "-compression_level 0 a.opus",
        "-q:a 10 -ac 2 a.ogg", "-compression_level 0 a.webm", "-aac_coder fast a.aac",
        "-aac_coder fast -movflags faststart a.m4a",
        "-aac_coder fast -movflags empty_moov -frag_duration 2000000 fragmented.m4a",
    ])
    func theStepsAddUpToTheSummaryOfTheWholeFile(recipe: String) async throws {
        let file = try await swells(as: recipe)
        let whole = try await summarize(file)
        for seed in 0..<3 {
            let (finished, known) = try await decodeInSteps(file, seed: seed)
            #expect(finished?.bytes == whole.bytes, "seed \(seed)")
            for part in known { expectTrueLevels(part, of: whole) }
        }
    }

    /// Here the steps may be of no use, but they must never give another summary.
    @Test func joinedAndDamagedFilesGiveTheSameOrNothing() async throws {
        let mp3 = try await swells(as: "a.mp3")
        let flac = try await swells(as: "a.flac")
        let opus = try await swells(as: "-compression_level 0 a.opus")
        let stereo = try await swells(as: "-ac 2 -ar 44100 a.mp3", seconds: 5)
        let junk = [UInt8](repeating: 0x55, count: 3000)
        let files = [
            mp3 + mp3, mp3 + stereo, mp3 + shortWAV, flac + flac, opus + opus, junk + mp3,
            mp3.dropLast(7777), flac.dropLast(7777), opus.dropLast(7777),
            mp3.replacing(at: mp3.count / 3, with: junk),
            mp3.replacing(at: mp3.count - 9000, with: junk),
            flac.replacing(at: flac.count / 3, with: junk),
            opus.replacing(at: opus.count / 3, with: junk),
            opus.replacing(at: opus.count - 9000, with: junk),
            try await swells(as: "a.ts"),
        ].map { Array($0) }
        var reused = 0
        for (seed, file) in files.enumerated() {
            guard let finished = try await decodeInSteps(file, seed: seed).finished else {
                continue
            }
            #expect(finished.bytes == (try await summarize(file)).bytes, "file \(seed)")
            reused += 1
        }
        #expect(reused >= 3)
    }

    @Test func cellsOfOtherAudioAreNotTakenOver() async throws {
        let file = try await swells(as: "a.wav")
        var measured = EarlyCells()
        let job = measured.nextJob(arrived: file.count)
        guard case .step(let step) = try await sharedPool.run(job, on: .inMemory(file)) else {
            throw NeverHappened(what: "a step")
        }
        _ = measured.add(step, arrived: file.count) { try .inMemory([]) }
        let rest = try #require(measured.remainderJob(size: file.count))
        let other = file.replacing(at: 1000, with: [0xFF, 0x7F, 0xFF, 0x7F])
        let remainder = try #require(try await sharedPool.run(rest, on: .inMemory(other)).value)
        #expect(measured.cells?.joined(with: remainder) == nil)
    }

    @Test func aPrefixIsRefusedOnlyWhenTheWholeFileWouldBe() async throws {
        let junk = [UInt8](repeating: 0x55, count: Sniffer.reach - 5000)
        for file in [junk + shortWAV, [UInt8](repeating: 0, count: 1 << 20) + shortWAV] {
            for size in [9000, junk.count, junk.count + 8000] {
                _ = try await sharedPool.run(
                    PrefixJob(arrived: size), on: [.audio: JobInput(file: .inMemory(file))],
                    size: size)
            }
            #expect(try await summarize(file).info.duration == 2)
        }
        let error = await #expect(throws: DecodeError.self) {
            try await sharedPool.run(PrefixJob(arrived: 2 * junk.count), on: .inMemory(junk + junk))
        }
        #expect(error == (try await refusal(of: junk + junk + shortWAV)))
    }

    @Test func aDayOfLiveLevelsKeepsOnlyItsHistory() throws {
        let builder = SummarySegment(channelCount: 2, binSize: 1024)
        builder.append([Float](repeating: 0.5, count: 2 * 64 * 1024))
        let part = LivePart(
            format: .mp3, sampleRate: 44100, part: try #require(SummaryPart(builder)))
        var history = LiveHistory(seconds: 1800)
        var sizes: [Int] = []
        for _ in 0..<24 {
            for _ in 0..<2422 { history.append(part) }
            history.skip(seconds: 1)
            sizes.append(try #require(history.known).byteCount)
        }
        #expect(sizes.allSatisfy { (2_100_000..<2_250_000).contains($0) })
        let known = try #require(history.known)
        #expect(abs(known.info.duration - 86400) < 30)
        let latest = Buckets(known.info.frames - 44100..<known.info.frames + 44100, count: 2)
        #expect(known.levels(of: latest).rms() == [0.5, 0])
    }

    private func expectTrueLevels(_ known: KnownAudio, of whole: SummarizedAudio) {
        let frames = known.info.frames / 8192 * 8192
        guard frames > 0 else { return }
        let buckets = Buckets(0..<frames, width: .init(frames: 8192))
        let levels = zip(known.levels(of: buckets).rms(), whole.summary.levels(of: buckets).rms())
        #expect(levels.allSatisfy { abs($0 - $1) < 0.002 })
    }
}
