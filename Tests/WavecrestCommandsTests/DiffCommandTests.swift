import Testing
import WavecrestSystem
import WavecrestTestSupport

struct DiffCommandTests {
    private static let sound = lifelike(seed: 1, seconds: 6, sampleRate: 44100)
    private let directory: TemporaryDirectory

    init() throws {
        directory = try TemporaryDirectory()
        try write(Self.sound, as: "old.wav")
    }

    private func write(_ samples: [Float], as name: String, channelCount: Int = 1) throws {
        try directory.write(
            wavFile(samples, sampleRate: 44100, channelCount: channelCount), named: name)
    }

    private func run(
        _ words: String, by program: String = program, environment: [String: String] = [:]
    ) async throws -> ProgramResult {
        let settings = environment.map { "\($0)=\($1)" }
        return try await runProgram(
            ["-C", directory.path] + settings + [program]
                + words.split(separator: " ").map(String.init))
    }

    private func ffmpeg(_ words: String) async throws {
        try #require(try await run("-y \(words)", by: "ffmpeg").status == 0)
    }

    /// Also checks that the exit status agrees with the verdict.
    private func diff(_ words: String, environment: [String: String] = [:]) async throws
        -> ParsedJSON
    {
        let result = try await run("diff \(words)", environment: environment)
        let json = ParsedJSON(result.output)
        #expect(result.status == (json.same.bool == true ? 0 : 1), "\(words): \(result.errors)")
        return json
    }

    @Test func tagsAndContainersDoNotCount() async throws {
        try await ffmpeg("-i old.wav -metadata title=New new.flac")
        let json = try await diff("old.wav new.flac")
        #expect(json.summary.string == "The same sound")
        #expect(json.offset.number == 0 && json.gain.number == 0 && json.inverted.bool == false)
        #expect(json.keys.contains("residual") && json.residual.keys.isEmpty)
    }

    @Test func eachChangeToTheWholeCountsUntilItIsIgnored() async throws {
        try write([Float](repeating: 0, count: 1014) + Self.sound.map { $0 / -2 }, as: "new.wav")
        let json = try await diff("old.wav new.wav")
        #expect(json.summary.string == "The same sound, 23 ms later, 6.0 dB quieter and inverted")
        #expect(json.offset.number.map { ($0 * 44100).rounded() } == 1014)
        #expect(json.gain.number == -6.02 && json.inverted.bool == true)
        #expect(json.octaves.list[3].change.number.map { abs($0 + 6.04) < 0.1 } == true)
        for ignored in ["offset,gain", "gain,polarity", "polarity,offset", "offset,gain,polarity"] {
            let same = try await diff("old.wav new.wav --ignore \(ignored)").same.bool
            #expect(same == (ignored == "offset,gain,polarity"))
        }
    }

    @Test func aCutIsToldByItsPlaceAndLength() async throws {
        try write(Array(Self.sound[..<88200] + Self.sound[110250...]), as: "new.wav")
        let json = try await diff("old.wav new.wav")
        #expect(json.summary.string == "500 ms is cut at 0:02.0")
        #expect(json.regions.list.map(\.kind.string) == ["cut"])
        #expect(json.lengthChange.number == -0.5)
        #expect(try await diff("new.wav old.wav").summary.string == "500 ms is inserted at 0:02.0")
    }

    @Test func aReportListsTheLargestChangesAndEachOnlyOnce() async throws {
        var sound = Self.sound
        sound[22050] += 0.01
        try write(sound, as: "one.wav")
        let one = try await run("diff old.wav one.wav --report table").text
        #expect(one.hasSuffix("  Differs at 0:00.500.\n  It differs by up to -40 dBFS.\n"))

        for second in 1...5 { sound[second * 44100] += 0.1 }
        try write(sound, as: "six.wav")
        let six = try await run("diff old.wav six.wav --report table").text
        #expect(six.contains("  Differs at 0:05.000, by up to -20 dBFS.\n  And 1 more.\n"))
        #expect(!six.contains("-40 dBFS") && !six.contains("--match envelope"))

        try await ffmpeg("-i old.wav lossy.mp3")
        let lossy = try await run("diff old.wav lossy.mp3 --report table").text
        #expect(lossy.contains("compare with --match envelope"))
    }

    @Test func anEnvelopeIsComparedInEachChannel() async throws {
        let other = lifelike(seed: 3, seconds: 6, sampleRate: 44100)
        func stereo(right gain: Float) -> [Float] {
            zip(Self.sound, other).flatMap { [$0, gain * $1] }
        }
        try write(stereo(right: 0.4), as: "both.wav", channelCount: 2)
        try write(stereo(right: 0), as: "left.wav", channelCount: 2)
        #expect(try await diff("both.wav left.wav --match envelope").same.bool == false)
        #expect(try await diff("left.wav both.wav --match envelope").same.bool == false)
        for name in ["both", "left"] {
            try await ffmpeg("-i \(name).wav -b:a 128k \(name).mp3")
            #expect(try await diff("\(name).wav \(name).mp3 --match envelope").same.bool == true)
        }
    }

    @Test func unrelatedAudioHasNoOffsetGainOrPolarity() async throws {
        try write(lifelike(seed: 2, seconds: 6, sampleRate: 44100), as: "new.wav")
        let json = try await diff("old.wav new.wav --ignore offset,gain,polarity")
        #expect(json.same.bool == false)
        #expect(json.offset.number == nil && json.gain.number == nil && json.inverted.bool == nil)
        #expect(try await diff("old.wav new.wav --match envelope").same.bool == false)
    }

    @Test func aSampleThatIsNotANumberIsNoSilence() async throws {
        try directory.write(wavFile([0, 0, 0.5, 0], float: true), named: "a.wav")
        try directory.write(wavFile([0, .nan, 0.5, 0], float: true), named: "b.wav")
        let table = try await run("diff a.wav b.wav --report table")
        #expect(table.status == 1 && table.text.contains("NEW: Some samples are infinite"))
    }

    @Test func changedChannelsAreReported() async throws {
        try write(
            lifelike(seed: 1, seconds: 2, sampleRate: 44100, channelCount: 2), as: "two.wav",
            channelCount: 2)
        try await ffmpeg("-i two.wav -af pan=stereo|c0=c1|c1=c0 swapped.wav")
        let swapped = try await diff("two.wav swapped.wav")
        #expect(swapped.summary.string == "The same sound, with channels swapped")
        #expect(swapped.channelOrder.numbers == [2, 1] && swapped.same.bool == false)
        try await ffmpeg("-i old.wav -af pan=stereo|c0=c0|c1=c0 doubled.wav")
        let doubled = try await diff("old.wav doubled.wav")
        #expect(doubled.summary.string == "The same sound, in 2 channels instead of 1")
        #expect(doubled.same.bool == false)
    }

    @Test(arguments: ["true", "false"]) func aRemuxOfAACIsTheSame(libraries: String) async throws {
        try await ffmpeg("-stream_loop 9 -i old.wav -b:a 48k -aac_coder fast old.m4a")
        try await ffmpeg("-i old.m4a -c copy -metadata title=New new.mp4")
        let json = try await diff(
            "old.m4a new.mp4", environment: ["WAVECREST_FFMPEG_LIBRARIES": libraries])
        #expect(json.same.bool == true && json.residual.keys.isEmpty)
    }

    @Test func aLongRemuxOfAACThatStartsEarlierHasTheSameNoise() async throws {
        try await ffmpeg("-f lavfi -i anoisesrc=d=30:r=44100:a=0.3:seed=1 -b:a 32k old.m4a")
        try await ffmpeg("-i old.m4a -c copy new.aac")
        let json = try await diff("old.m4a new.aac --ignore offset")
        #expect(abs(try #require(json.offset.number) - 1024 / 44100) < 1e-5)
        #expect(!json.regions.list.contains { $0.kind.string == "changed" })
    }

    @Test func anotherRateIsReportedAndComparedAfterResampling() async throws {
        try await ffmpeg(
            "-i old.wav -af aresample=16000:resampler=soxr low.wav"
        )
        try await ffmpeg("-i low.wav -af aresample=48000:resampler=soxr high.wav")
        let json = try await diff("low.wav high.wav --tolerance -50")
        #expect(json.summary.string == "The same sound, at 48 kHz instead of 16 kHz")
        #expect(json.same.bool == false && json.offset.number == 0)
        #expect(json.old.sampleRate.number == 16000 && json.sampleRate.number == 48000)
        #expect(try await diff("low.wav high.wav --tolerance -50 --ignore rate").same.bool == true)
    }

    @Test(arguments: ["true", "false"]) func aRemuxOfOpusIsTheSame(libraries: String) async throws {
        try await ffmpeg("-i old.wav -ar 16000 -b:a 16k old.opus")
        try await ffmpeg("-i old.opus -c copy new.webm")
        let json = try await diff(
            "old.opus new.webm", environment: ["WAVECREST_FFMPEG_LIBRARIES": libraries])
        #expect(json.summary.string == "The same sound")
    }

    @Test func soundAboveTheLowerRateCountsThoughTheRateIsIgnored() async throws {
        let whine = sine(15000, amplitude: 0.5, seconds: 6, sampleRate: 44100)
        let hum = sine(440, amplitude: 0.1, seconds: 6, sampleRate: 44100)
        let fade = hum.indices.map { min(1, Float(min($0, hum.count - $0)) / 4410) }
        try write(hum.indices.map { (hum[$0] + whine[$0]) * fade[$0] }, as: "high.wav")
        try await ffmpeg("-i high.wav -af aresample=22050:resampler=soxr low.wav")
        let lost = try await diff("high.wav low.wav --ignore rate")
        #expect(lost.same.bool == false)
        #expect(lost.summary.string?.contains("above 11.025 kHz (96 % of its power)") == true)
        let added = try await diff("low.wav high.wav --ignore rate")
        #expect(added.same.bool == false)
        #expect(added.summary.string?.contains("new sound above 11.025 kHz (-9.1 dBFS)") == true)
    }

    @Test func anEnvelopeDoesNotBlameLowOctavesForAWhine() async throws {
        let whine = sine(15000, amplitude: 0.3, seconds: 6, sampleRate: 44100)
        try write(zip(Self.sound, whine).map(+), as: "new.wav")
        let json = try await diff("old.wav new.wav --match envelope")
        #expect(json.same.bool == false)
        #expect(json.summary.string?.contains("around") == false)
    }

    @Test func anEnvelopeDoesNotForgiveLosingMostOfTheSoundInTheTopOctave() async throws {
        let hiss = sine(15000, amplitude: 0.3, seconds: 6, sampleRate: 44100)
        try write(zip(Self.sound, hiss).map(+), as: "bright.wav")
        let json = try await diff("bright.wav old.wav --match envelope")
        #expect(json.summary.string?.contains("far less outside 22 Hz to 11 kHz") == true)
    }

    @Test func anEnvelopeFindsOneInvertedChannelButPassesTwo() async throws {
        try write(Self.sound.flatMap { [$0, $0] }, as: "two.wav", channelCount: 2)
        try write(Self.sound.flatMap { [$0, -$0] }, as: "one.wav", channelCount: 2)
        try write(Self.sound.flatMap { [-$0, -$0] }, as: "both.wav", channelCount: 2)
        let json = try await diff("two.wav one.wav --match envelope")
        #expect(json.summary.string?.hasSuffix("with its channels less in phase") == true)
        #expect(json.same.bool == false)
        #expect(try await diff("two.wav both.wav --match envelope").same.bool == true)
    }

    @Test func anEnvelopePassesATakeThatBeginsAlikeAndThenSlows() async throws {
        let head = 2 * 44100
        let slowed = (0..<(Self.sound.count - head - 1) * 100 / 97).map { index -> Float in
            let place = Double(index) * 0.97
            let (before, part) = (head + Int(place), Float(place - place.rounded(.down)))
            return Self.sound[before] * (1 - part) + Self.sound[before + 1] * part
        }
        try write(Self.sound[..<head] + slowed, as: "new.wav")
        let json = try await diff("old.wav new.wav --match envelope")
        #expect(json.offset.number == 0)
        #expect(json.regionCount.number == 0)
    }

    @Test func theReportSaysWhichTracksWereCompared() async throws {
        try await ffmpeg("-i old.wav -map 0 -map 0 -c flac two.mka")
        #expect(try await diff("two.mka old.wav").old.tracks.list.count == 2)
        let report = try await run("diff two.mka old.wav --report table")
        #expect(report.text.contains("Compared track 1 of 2 in OLD."))
        let passes = try await run("check two.mka old.wav --report table")
        #expect(
            passes.text.contains(
                "For 1 of the rest, which --show-passes lists: Checked track 1 of 2."))
    }

    @Test func anEnvelopePassesAnMP3ButNotASilencedWord() async throws {
        try await ffmpeg("-i old.wav -b:a 128k new.mp3")
        try await ffmpeg("-i old.wav -af volume=0:enable='between(t,3,3.4)' -b:a 128k gap.mp3")
        #expect(try await diff("old.wav new.mp3").same.bool == false)
        #expect(try await diff("old.wav new.mp3 --match envelope").same.bool == true)
        let gap = try await diff("old.wav gap.mp3 --match envelope")
        #expect(gap.same.bool == false && gap.regions.list.count == 1)
        #expect(
            gap.regions.list.allSatisfy { $0.start.number ?? 0 > 2.9 && $0.end.number ?? 9 < 3.5 })
    }

    @Test func anEnvelopeForgivesTheHighsThatAnEncoderCuts() async throws {
        try await ffmpeg("-f lavfi -i anoisesrc=d=2:r=44100:a=0.3:seed=1 -ac 2 hiss.wav")
        try await ffmpeg("-i hiss.wav -b:a 128k hiss.mp3")
        try await ffmpeg("-i hiss.wav -af volume=-2dB -b:a 128k quiet.mp3")
        #expect(try await diff("hiss.wav hiss.mp3 --match envelope").same.bool == true)
        #expect(try await diff("hiss.wav quiet.mp3 --match envelope").same.bool == false)
    }

    @Test func foldersArePairedByPathAndASpecLoosensSomeOfThem() async throws {
        let short = Array(Self.sound.prefix(44100))
        for (folder, gain, only) in [("a", Float(1), "gone.wav"), ("b", 0.5, "extra.wav")] {
            try Files.createDirectory("\(directory.path)/\(folder)/speech")
            try write(short, as: "\(folder)/\(only)")
            try write(short.map { $0 * gain }, as: "\(folder)/music.wav")
            try write(short.map { $0 * gain }, as: "\(folder)/speech/one.wav")
        }
        try directory.write(Array("[speech]\nignore = gain\n".utf8), named: "audio.spec")
        let table = try await run("diff a b --spec audio.spec --report table")
        #expect(table.status == 1)
        #expect(
            table.text == """
                4 files: 1 the same, 3 different.

                b/extra.wav: different
                  Only NEW has this file.

                b/gone.wav: different
                  This file is missing from NEW.

                b/music.wav: different
                  The same sound, 6.0 dB quieter.

                """)
        #expect(try await run("diff a b --report junit").text.contains(#"tests="4" failures="4""#))
        #expect(try await run("diff a b -o report.html").status == 1)
        let page = String(decoding: try Files.read("\(directory.path)/report.html"), as: UTF8.self)
        #expect(page.ranges(of: "src=\"data:image/png;base64,iVBOR").count == 2)
        #expect(try await run("diff a a").status == 0)
    }

    @Test func gitsNullFileIsAMissingOne() async throws {
        #expect(try await diff("/dev/null old.wav").summary.string == "Only NEW has this file")
        #expect(
            try await run("diff old.wav /dev/null").errors.contains("old.wav: This file is missing")
        )
    }

    @Test(arguments: [
        ("old.wav", 2, "OLD NEW"), ("old.wav .", 2, "two files, or two folders"),
        ("old.wav old.wav --ignore pitch", 2, "offset, gain, polarity"),
        ("old.wav old.wav --envelope-tolerance 2", 2, "has no effect"),
        ("none.wav old.wav", 3, "none.wav"), ("notes.wav old.wav", 3, "OLD: "),
        ("old.wav notes.wav", 3, "NEW: "),
    ])
    func aMistakeIsNamed(words: String, status: Int32, message: String) async throws {
        try directory.write(Array("These are only notes.".utf8), named: "notes.wav")
        let result = try await run("diff \(words)")
        #expect(result.status == status)
        #expect(result.errors.contains(message), "\(result.errors)")
    }
}
