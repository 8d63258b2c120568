import Testing
import WavecrestSignal
import WavecrestSystem
import WavecrestTestSupport
import WavecrestWaveform

@testable import WavecrestDecoding

/// Which track is read, and what its channels are for.
struct ChannelTests {
    private func layout(of file: [UInt8], tracks: [Int] = []) throws -> [Speaker] {
        let input = DecodeInput(
            file: InputFile(try .inMemory(file), size: file.count),
            tracks: TrackSelection(tracks) ?? .default)
        let stream = try Survey.streams(in: FileScanner(input.file))[0]
        return try DecoderFactory(input: input, ffmpeg: LibrariesOnly()).open(stream).layout
    }

    private struct LibrariesOnly: FFmpegAccess {
        let hasProgram = false

        func loadLibraries() -> Bool { Libav.isLoaded }
        func startProgram(_ request: FFmpegRequest) -> FFmpegPipes? { nil }
        func finishProgram(_ request: FFmpegRequest, gaveSamples: Bool) -> Bool { false }
    }

    @Test(arguments: ["a.mp4", "-c:a flac a.mka", "a.webm"])
    func theDefaultTrackIsReadUnlessAnotherIsChosen(recipe: String) async throws {
        let file = try await synthesize(
            click(at: 0.5, seconds: 2), click(at: 1.5, seconds: 2),
            as: "-map 0 -map 1 -disposition:a:0 0 -disposition:a:1 default "
                + "-metadata:s:a:1 language=deu \(recipe)")
        let audio = try await summarizeEveryWay(file, allVersions: recipe.hasSuffix("mka"))
        #expect(abs(audio.loudestTime - 1.5) < 0.015)
        #expect(audio.info.tracksRead == [2])
        #expect(audio.info.tracks.map(\.isDefault) == [false, true])
        #expect(audio.info.tracks.map(\.language) == [nil, "deu"])

        let first = try await summarizeEveryWay(file, tracks: [1])
        #expect(abs(first.loudestTime - 0.5) < 0.015)
        #expect(first.info.tracksRead == [1])
    }

    @Test func tracksBecomeChannelsInTheOrderGiven() async throws {
        let audio = try await summarizeEveryWay(threeTrackFile(), tracks: [3, 1])
        let levels = audio.summary.levels(count: 1)
        #expect(levels.maxima(channel: 0) == [0.5])
        #expect(levels.maxima(channel: 1) == [0.125])
        #expect(audio.info.tracksRead == [3, 1])
        #expect(try await layout(of: threeTrackFile(), tracks: [3, 1]) == [.left, .right])
    }

    @Test func aMissingTrackIsNamed() async throws {
        for pool in [sharedPool, programPool] {
            for (file, count) in [(try await threeTrackFile(), 3), (shortWAV, 1)] {
                await #expect(throws: DecodeError.noTrack(4, among: count)) {
                    try await summarize(file, tracks: [4], in: pool)
                }
            }
        }
    }

    /// The usual layout of four channels has no LFE, so only the file can say that the last is one.
    @Test(arguments: [
        "a.wav", "a.w64", "a.aiff", "a.caf", "a.flac", "a.wv", "a.ac3", "-c:a pcm_s16le a.mov",
    ])
    func theLayoutIsTakenFromTheContainer(recipe: String) async throws {
        let file = try await synthesize("aevalsrc=0.1:c=3.1:d=0.2:s=48000", as: recipe)
        #expect(try layout(of: file) == [.left, .right, .center, .lowFrequency])
    }

    @Test(arguments: ["a.aiff", "a.caf"], ["2.1", "4.0", "4.1", "5.1(side)", "6.1"])
    func applesLayoutsGiveTheLoudnessOfTheSameWAV(name: String, layout: String) async throws {
        let tones = (1...8).map { "0.0\($0)*sin(2*PI*1000*t)" }
        let count = layout.prefix(3).compactMap(\.wholeNumberValue).reduce(0, +)
        let source = "aevalsrc=\(tones.prefix(count).joined(separator: "|")):c=\(layout):d=0.5"
        var loudness: [Double?] = []
        for recipe in ["a.wav", name] {
            let job = AnalysisJob(AnalysisSettings(), of: Passage(TimeRange(), info: nil))
            let file = try await synthesize(source, as: recipe)
            loudness.append(try await sharedPool.run(job, on: .inMemory(file)).result().loudness)
        }
        #expect(abs(try #require(loudness[0]) - #require(loudness[1])) < 0.001)
    }

    @Test(arguments: ["a.opus", "a.webm"])
    func opusChannelsWithNoOrderAreNotNamed(name: String) async throws {
        let file = try await synthesize(
            "aevalsrc=0.1:c=5.1:d=0.2:s=48000", as: "-mapping_family 255 \(name)")
        #expect(try layout(of: file) == Array(repeating: .other, count: 6))
    }

    @Test func opusKeepsItsNamedRateUnlessItHoldsSoundAboveIt() async throws {
        let low = try await synthesize("sine=1000:d=1:r=16000", as: "a.opus")
        #expect(try await summarize(low).info.sampleRate == 16000)

        var pages = try await synthesize("sine=12000:d=1:r=48000", as: "a.opus").pages
        pages[0] = pages[0].page(with: [UInt8](number: 16000, width: 4, bigEndian: false), at: 40)
        let audio = try await summarize(Array(pages.joined()))
        #expect(audio.info.sampleRate == 48000)
        #expect(audio.peak(from: 0.2, to: 0.8) > 0.1)
    }
}
