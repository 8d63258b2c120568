import Testing
import WavecrestTestSupport

@testable import WavecrestDecoding

/// Each kind of fault, in each container that can have it.
struct ContainerTests {
    private static let table: [(recipe: String, format: String)] = [
        ("a.wav", "wav"), ("-rf64 always a.wav", "rf64"), ("a.w64", "w64"), ("a.aiff", "aiff"),
        ("a.caf", "caf"), ("a.au", "au"), ("a.flac", "flac"), ("a.mp3", "mp3"), ("a.mp2", "mp2"),
        ("-c:a libmp3lame a.wav", "wav"), ("-page_duration 50000 a.ogg", "ogg"),
        ("-page_duration 50000 a.opus", "opus"), ("-page_duration 50000 a.oga", "ogg"),
        ("a.aac", "aac"), ("-movflags faststart a.mp4", "m4a"),
        ("-live 1 -c:a libvorbis a.webm", "webm"), ("a.wma", "wma"), ("a.ac3", "ac3"),
        ("-frame_size 2048 a.wv", "wavpack"), ("a.ts", "mpegts"), ("-c:a aac a.flv", "flv"),
    ]
    static let recipes = table.map(\.recipe)

    private static let mono = Task { try await encode(shortWAV, as: recipes) }
    /// One second of stereo at 32 kHz, or for Opus at 24.
    private static let stereo = Task {
        let samples = sine(amplitude: 0.25, sampleRate: 32000, channelCount: 2)
        return try await encode(
            wavFile(samples, sampleRate: 32000, channelCount: 2),
            as: recipes.map { $0.hasSuffix("opus") ? "-ar 24000 \($0)" : $0 })
    }

    private func file(_ recipe: String, of files: Task<[[UInt8]], any Error> = mono) async throws
        -> [UInt8]
    {
        try await files.value[#require(Self.recipes.firstIndex(of: recipe))]
    }

    @Test(arguments: table)
    func aWholeFileHasItsLengthAndNoWarning(recipe: String, format: String) async throws {
        let audio = try await summarizeEveryWay(file(recipe))
        #expect(audio.info.format == format)
        #expect(audio.info.sampleRate == 48000)
        #expect(abs(audio.info.duration - 2) < 0.07)
        #expect(abs(audio.peak - 0.51) < 0.1)
        #expect(audio.codes == [])
    }

    @Test(arguments: recipes)
    func tagsAndJunkAreNotAudio(recipe: String) async throws {
        let leading = [UInt8](latin1: "ID3\u{3}\0\0\0\0\u{1}\0") + [UInt8](repeating: 0, count: 428)
        let junk = Array("Warning: headers already sent\n".utf8)
        let trailing = Array("TAG".utf8) + [UInt8](repeating: 0x7E, count: 125)
        let audio = try await summarize(leading + junk + file(recipe) + trailing)
        #expect(abs(audio.info.duration - 2) < 0.07)
        #expect(audio.peak < 0.61)
        #expect(audio.codes == [])
    }

    @Test(arguments: recipes)
    func aCutIsReported(recipe: String) async throws {
        let whole = try await file(recipe)
        let audio = try await summarizeEveryWay(Array(whole.prefix(whole.count * 7 / 10 + 37)))
        #expect((0.5...1.6).contains(audio.info.duration))
        #expect(audio.codes == [.truncated])
    }

    @Test(arguments: recipes)
    func joinedFilesAreReadToTheEnd(recipe: String) async throws {
        let audio = try await summarize(file(recipe) + file(recipe))
        #expect(abs(audio.info.duration - 4) < 0.14)
        // Joined transport streams look like one broadcast whose clock is reset.
        #expect(audio.codes == (recipe == "a.ts" ? [.timestampsJump] : []))
    }

    /// In a transport stream this short, ffmpeg gives the first frame the later rate.
    @Test(arguments: recipes.filter { $0 != "a.ts" })
    func aChangeOfFormatKeepsTimeAndLevels(recipe: String) async throws {
        let audio = try await summarize(file(recipe) + file(recipe, of: Self.stereo))
        #expect(audio.info.sampleRate == 48000)
        #expect(audio.info.channelCount == 2)
        #expect(abs(audio.info.duration - 3) < 0.14)
        #expect(audio.codes == [.formatChanged])
        for channel in 0..<2 {
            let rms = audio.summary.levels(count: 6).rms(channel: channel)
            #expect(abs(rms[1] - 0.334) < 0.03)
            #expect(abs(rms[5] - 0.177) < 0.02)
        }
    }

    /// Plain PCM and MP2 have nothing by which to tell.
    @Test(
        arguments: recipes.filter {
            ["flac", "mp3", "ogg", "opus", "aac", "mp4", "webm", "ac3", "ts"].contains(
                $0.split(separator: ".")[1])
        })
    func damageIsReported(recipe: String) async throws {
        let whole = try await file(recipe)
        var random = SeededRandom(seed: 2)
        let noise = (0..<700).map { _ in UInt8.random(in: 0...255, using: &random) }
        let audio = try await summarize(whole.replacing(at: whole.count * 6 / 10, with: noise))
        #expect(audio.info.duration > 0.5)
        #expect(audio.codes == [.decodeErrors])
    }

    @Test(arguments: recipes.filter { $0.hasPrefix("-page_duration") || $0 == "a.ts" })
    func bytesMissingFromTheMiddleAreNotACut(recipe: String) async throws {
        let whole = try await file(recipe)
        let middle = whole.count * 6 / 10
        let audio = try await summarize(Array(whole[..<middle] + whole[(middle + 45)...]))
        #expect(audio.info.duration > 1.5)
        #expect(audio.codes == [.decodeErrors])
    }

    @Test func filesOfDifferentFormatsJoin() async throws {
        var joined: [UInt8] = []
        for recipe in [
            "a.wav", "a.flac", "-page_duration 50000 a.ogg", "a.mp3", "a.aac", "a.ts", "a.au",
        ] {
            joined += try await file(recipe)
        }
        let audio = try await summarize(joined)
        #expect(abs(audio.info.duration - 14) < 0.1)
        #expect(audio.codes == [])
    }

    @Test func aTaggedMP3MayFollowFLAC() async throws {
        let audio = try await summarize(file("a.flac") + file("a.mp3"))
        #expect(abs(audio.info.duration - 4) < 0.1)
        #expect(audio.codes == [])
    }

    @Test func flacFramesMayChangeFormatUnderOneHeader() async throws {
        let (first, second) = try await (file("a.flac"), file("a.flac", of: Self.stereo))
        let frames = second[try #require(second.find("\u{FF}\u{F8}", from: 42))...]
        let audio = try await summarize(first + frames)
        #expect(audio.info.frames == 144_000)
        #expect(audio.info.channelCount == 2)
        #expect(audio.codes.contains(.formatChanged))
    }
}
