import Synchronization
import Testing
import WavecrestSystem
import WavecrestTestSupport
import WavecrestWaveform

@testable import WavecrestDecoding

/// Files long enough to be decoded in two segments.
struct SegmentTests {
    private static let frames = 48000 * 23
    static let recipes = [
        "a.wav", "-c:a pcm_s24be a.aiff", "-c:a adpcm_ima_wav a.wav", "a.flac", "-q:a 5 a.mp3",
        "-b:a 32k a.mp3", "a.mp2", "a.ogg", "-compression_level 0 a.opus",
    ]
    private static let files = Task {
        let wav = await background.run {
            wavFile(music(seconds: 23, sampleRate: 48000), sampleRate: 48000)
        }
        return Dictionary(uniqueKeysWithValues: zip(recipes, try await encode(wav, as: recipes)))
    }

    private func file(_ recipe: String) async throws -> [UInt8] {
        try #require(await Self.files.value[recipe])
    }

    private func read(
        _ file: [UInt8], known: AudioInfo? = nil,
        _ ranges: @escaping @Sendable (AudioShape) -> [Range<Int>]
    ) async throws -> (parts: [[Float]], info: AudioInfo) {
        try await background.run {
            let (sinks, info) = try source(file, threads: 2).read(known: known) { shape in
                ranges(shape).map { SinkRange($0, Recorder()) }
            }
            return (sinks.map(\.samples), info)
        }
    }

    private func distance(_ first: some Collection<Float>, _ second: some Collection<Float>)
        -> Float
    {
        first.count == second.count ? zip(first, second).reduce(0) { max($0, abs($1.0 - $1.1)) } : 2
    }

    @Test(arguments: recipes)
    func segmentsAndSeeksGiveWhatAStraightDecodeGives(recipe: String) async throws {
        let file = try await file(recipe)
        let straight = try await read(file) { _ in [AudioShape.everything] }
        let split = try await read(file) { $0.split(AudioShape.everything) }
        #expect(split.parts.count == 2)
        #expect(split.info == straight.info)
        #expect(split.info.access == .seeking)
        let seam = split.parts[0].count
        #expect(split.parts[0] == Array(straight.parts[0][..<seam]))
        #expect(
            distance(split.parts[1].prefix(50000), straight.parts[0][seam...].prefix(50000)) < 1e-5)
        #expect(seam + split.parts[1].count == straight.info.frames)

        let end = straight.info.frames
        let ranges = [1..<90, 700_001..<703_000, 702_000..<704_000, end - 5..<end]
        let seeks = try await read(file, known: straight.info) { _ in ranges }
        for (range, part) in zip(ranges, seeks.parts) {
            #expect(distance(part, straight.parts[0][range]) < 1e-5, "\(range)")
        }
    }

    @Test func ffmpegSeeksInAnM4AToTheVerySample() async throws {
        let wav = wavFile(music(seconds: 25, sampleRate: 8000))
        let file = try await encode(wav, as: "-aac_pns 0 -aac_coder fast a.m4a")
        let input = InputFile(try .inMemory(file), size: file.count)
        #expect(try Survey.streams(in: FileScanner(input))[0].mp4Track(1)?.hasEvenTimes == true)

        let info = try await summarize(file, in: programPool).info
        func maxima(from start: Int) async throws -> [Float] {
            let job = MeasureJob(
                buckets: Buckets(start..<190_000, width: .init(frames: 1)), info: info)
            return try await programPool.run(job, on: .inMemory(file)).maxima().suffix(1000)
        }
        #expect(try await distance(maxima(from: 189_000), maxima(from: 100_000)) < 1e-5)
    }

    @Test(arguments: [
        "-aac_coder fast a.m4a", "-aac_coder fast a.aac", "-c:a aac -aac_coder fast a.mkv",
        "-compression_level 0 a.webm",
        "-aac_coder fast -movflags frag_keyframe+empty_moov -frag_duration 2000000 a.mp4",
        "-c:a aac -aac_coder fast -bsf:a noise=drop=between(n\\,300\\,600) a.mka",
    ])
    func ffmpegsLibrariesDecodeInSegments(recipe: String) async throws {
        let file = try await encode(file("a.wav"), as: recipe)
        let audio = try await summarizeEveryWay(file)
        #expect(audio.info.access == .seeking)
        #expect(abs(audio.info.duration - 23) < 0.05)
        let isRepeatable = try await summarize(file).bytes == audio.bytes
        #expect(isRepeatable)
    }

    @Test func longVorbisIsTheSameFromBothLibraries() async throws {
        let file = try await synthesize(
            "aevalsrc=random(0)-0.5|random(1)-0.5:d=30:s=48000", as: "-q:a 10 a.ogg")
        // A smaller file would not go to libavcodec.
        try #require(file.count > 3 << 19)
        #expect(try await summarizeEveryWay(file).info.frames == 30 * 48000)
    }

    @Test func theSummaryDoesNotDependOnTheNumberOfThreads() async throws {
        let file = try await file("-q:a 5 a.mp3")
        let alone = try await background.run { try SummaryJob().run(on: source(file)).bytes }
        #expect(try await summarize(file).bytes == alone)
    }

    @Test func sixteenBitsGiveOneSummaryAsIntegersAndAsFloats() async throws {
        let integers = try await summarize(file("a.wav")).summary.bytes
        let floats = try await summarize(file("-c:a pcm_s24be a.aiff")).summary.bytes
        let areSame = integers == floats
        #expect(areSame)
    }

    @Test func segmentsAgreeOnAGapInOgg() async throws {
        var pages = try await file("a.ogg").pages
        for index in pages.count / 4..<pages.count {
            let granule = pages[index].number(at: 6, width: 8, bigEndian: false) + 3000
            pages[index] = pages[index].page(
                with: [UInt8](number: granule, width: 8, bigEndian: false), at: 6)
        }
        let gapped = Array(pages.joined())
        let split = try await read(gapped) { $0.split(AudioShape.everything) }
        let straight = try await read(gapped) { _ in [AudioShape.everything] }
        #expect(split.parts.count == 2)
        #expect(split.info.frames == Self.frames + 3000)
        #expect(distance(Array(split.parts.joined()), straight.parts[0]) < 1e-5)
    }

    @Test(arguments: ["a.wav", "a.flac", "-q:a 5 a.mp3", "a.ogg"])
    func aRangeAloneStillLearnsOfTheWholeFile(recipe: String) async throws {
        let cut = Array(try await file(recipe).dropLast(701))
        let whole = try await read(cut) { _ in [AudioShape.everything] }
        let part = try await read(cut) { _ in [5000..<6000] }
        #expect(part.info == whole.info)
        #expect(part.info.warnings.map(\.code) == [.truncated])
        #expect(try source(cut).statedInfo() == nil || recipe == "a.flac")
    }

    @Test(arguments: recipes)
    func whatAWholeFileStatesIsWhatDecodingFinds(recipe: String) async throws {
        let file = try await file(recipe)
        #expect(
            try await source(file).statedInfo() == sharedPool.run(InfoJob(), on: .inMemory(file)))
    }

    @Test func theLastSegmentsAreShort() {
        let shape = AudioShape(sampleRate: 8000, layout: [.center], frames: 1 << 21, canSeek: true)
        #expect(shape.split(0..<1 << 21).map { $0.count >> 17 } == [4, 4, 4, 2, 1, 1])
        // Too few steps to cut any finer.
        #expect(
            shape.split(0..<1 << 21, multipleOf: 1 << 18).map { $0.count >> 17 } == [4, 4, 4, 4])
    }

    @Test func theEnergyOfIntegersHoldsAtFullScale() {
        var samples = [Int16](repeating: .min, count: 1001)
        #expect(samples.withUnsafeMutableBufferPointer { Samples.energy(of: $0) } == 1001)
    }

    @Test func progressRisesAndOutlinesWhatIsDecoded() async throws {
        let file = try await file("a.flac")
        let reports = try await background.run {
            let reports = Mutex<[JobProgress]>([])
            let meter = ProgressMeter(interval: .zero) { report in
                reports.withLock { $0.append(report) }
            }
            _ = try SummaryJob().run(on: source(file, meter: meter))
            return reports.withLock { $0 }
        }
        #expect(reports.map(\.fraction) == reports.map(\.fraction).sorted())
        let halfway = try #require(reports.first { $0.fraction > 0.45 }).amplitudes
        #expect(abs(halfway[0] - 0.353) < 0.01)
        #expect(abs(halfway[140] - 0.212) < 0.01)
        #expect(halfway[600...].allSatisfy { $0 == 0 })
        #expect(reports.last?.amplitudes.allSatisfy { $0 > 0.2 } == true)
    }

    @Test(arguments: recipes)
    func decodingAllocatesNothingForEachBlock(recipe: String) async throws {
        let file = try await file(recipe)
        let input = InputFile(try .inMemory(file), size: file.count)
        func count(frames: Int) throws -> Int {
            let factory = DecoderFactory(input: DecodeInput(file: input), ffmpeg: NoFFmpeg())
            let chain = try StreamSequence(Survey.streams(in: FileScanner(input)), factory: factory)
            let meter = ProgressMeter(interval: .seconds(3600)) { _ in }
            meter.begin(work: frames, length: frames)
            let pass = Segment(
                0..<frames, format: chain.decoder.format, limits: .none, meter: meter)
            pass.add(BucketMeter(Buckets(0..<frames, count: 100), channelCount: 1), for: 0..<frames)
            return try allocations { try pass.run { chain } }
        }
        // The first run in a process also allocates what the runtime keeps of generic types.
        _ = try count(frames: Self.frames)
        // The longer run has at least thirty more blocks. Ogg's buffers grow now and then.
        #expect(try count(frames: Self.frames) - count(frames: 96000) < 12)
    }
}
