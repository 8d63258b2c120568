import Foundation
import Testing
import WavecrestSystem
import WavecrestTestSupport
import WavecrestViews

struct DeliverySpecTests {
    /// A 1 kHz tone in one channel at 48 kHz has this loudness in LUFS, and this RMS in dBFS.
    private func tone(_ level: Double, seconds: Double = 4, sampleRate: Int = 48000) -> [Float] {
        sine(
            1000, amplitude: pow(10, (level + 3.01) / 20), seconds: seconds, sampleRate: sampleRate)
    }

    private func noise(_ level: Double, seconds: Double, sampleRate: Int = 48000) -> [Float] {
        var random = SeededRandom(seed: 1)
        let most = Float(pow(10, level / 20) * 3.0.squareRoot())
        return (0..<Int(seconds * Double(sampleRate))).map { _ in
            .random(in: -most...most, using: &random)
        }
    }

    private func file(_ samples: [Float]) -> [UInt8] {
        wavFile(samples, sampleRate: 48000, float: true)
    }

    private func check(_ query: String, _ audio: [UInt8]) async throws -> ParsedJSON {
        ParsedJSON(try await render(CheckView(), query, audio: audio).bytes)
    }

    private func failures(_ query: String, _ audio: [UInt8]) async throws -> [ParsedJSON] {
        try await check(query, audio).checks.list.filter { $0.passed.bool == false }
    }

    private func failed(_ query: String, _ audio: [UInt8]) async throws -> [String] {
        try await failures(query, audio).compactMap(\.name.string)
    }

    @Test func analysisHasTheQuietAndTheLoudestPassages() async throws {
        let samples =
            noise(-65, seconds: 2) + tone(-30) + tone(-10, seconds: 0.4) + noise(-58, seconds: 1.5)
        let reply = try await render(AnalysisView(), audio: file(samples)).json
        let expected = [
            ("noiseFloor", -65, 0.2), ("leadingRoomTone", 2, 0.011),
            ("trailingRoomTone", 1.5, 0.011), ("maxMomentaryLoudness", -10, 0.05),
            ("maxShortTermLoudness", 10 * log10((0.4 * 0.1 + 2.6 * 0.001) / 3), 0.05),
        ]
        for (name, value, margin) in expected {
            #expect(abs(try reply.figure(name) - value) < margin, "\(name)")
        }
    }

    @Test(arguments: [
        ("minRms", "-23", "-21"), ("maxRms", "-21", "-23"), ("minSamplePeak", "-17", "-16"),
        ("maxSamplePeak", "-16", "-17"), ("maxNoiseFloor", "-59", "-61"),
        ("maxMomentaryLoudness", "-19.9", "-20.1"), ("maxShortTermLoudness", "-19.9", "-20.1"),
        ("minLoudnessRange", "1", "9"), ("maxLoudnessRange", "9", "1"),
        ("maxDcOffset", "0.0011", "0.0009"), ("minLeadingRoomTone", "1", "1.1"),
        ("maxLeadingRoomTone", "1", "0.9"), ("minTrailingRoomTone", "2", "2.1"),
        ("maxTrailingRoomTone", "2", "1.9"), ("minBitDepth", "24", "64"), ("bitDepth", "32", "16"),
    ])
    func eachLimitPassesAndFailsWithARemedy(name: String, kept: String, broken: String)
        async throws
    {
        let samples = noise(-80, seconds: 1) + tone(-20) + noise(-80, seconds: 2)
        let audio = file(samples.map { $0 - 0.001 })
        #expect(try await failed("\(name)=\(kept)", audio) == [])
        let found = try await failures("\(name)=\(broken)", audio)
        #expect(found.map(\.name.string) == [name])
        #expect(found.first?.remedy.string != nil)
    }

    @Test(arguments: [
        ("apple-podcasts", -16.9, []), ("apple-podcasts", -14.9, ["maxLoudness"]),
        ("ebu-r128", -23.15, []), ("ebu-r128", -23.3, ["minLoudness"]), ("atsc-a85", -22.1, []),
        ("atsc-a85", -26.1, ["minLoudness"]), ("spotify", -30, []),
        ("ebu-r128&minLoudness=-24", -23.9, []), ("ebu-r128&minLoudness=-24", -22, ["maxLoudness"]),
    ])
    func aPresetSetsLimitsAndAnOptionOverridesOne(
        preset: String, level: Double, expected: [String]
    ) async throws {
        #expect(try await failed("preset=\(preset)", file(tone(level))) == expected)
    }

    @Test func theShortFormSpecAlsoLimitsShortTermLoudness() async throws {
        let audio = file(tone(-17.5, seconds: 3) + tone(-26.2, seconds: 13.4))
        #expect(try await failed("preset=ebu-r128", audio) == [])
        let found = try await failures("preset=ebu-r128-s1", audio)
        #expect(found.map(\.name.string) == ["maxShortTermLoudness"])
        #expect(found.first?.faults.list.first?.end.number == 3)
    }

    @Test func spotifyAllowsALoudMasterLessPeak() async throws {
        func master(_ level: Double) -> [UInt8] { file(tone(level) + [0, 0.84] + tone(level)) }
        #expect(try await failed("preset=spotify", master(-20)) == [])
        #expect(try await failed("preset=spotify", master(-13)) == ["maxTruePeak"])
        #expect(try await failed("preset=spotify&maxTruePeak=-1", master(-13)) == [])
        let reply = try await check("preset=spotify", master(-13))
        #expect(reply.advice.string?.hasSuffix("down by 1 dB.") == true)
        #expect(reply.caveat.string?.contains("no tolerance") == true)
    }

    @Test(arguments: [
        ("-b:a 192k", []), ("-b:a 128k", ["minBitRate"]),
        ("-q:a 9", ["minBitRate", "constantBitRate"]),
    ])
    func acxNeedsAConstantRateMP3(encoding: String, expected: [String]) async throws {
        let room = noise(-68, seconds: 1.5, sampleRate: 44100)
        let master = wavFile(room + tone(-18, sampleRate: 44100) + room, sampleRate: 44100)
        let directory = try TemporaryDirectory()
        let output = "\(directory.path)/a.mp3"
        try await runProgram(
            ["ffmpeg", "-i", "-"] + encoding.components(separatedBy: " ") + [output], input: master)
        #expect(try await failed("preset=acx", Files.read(output)) == expected)
        #expect(try await failed("preset=acx", master) == ["minBitRate", "constantBitRate"])
        #expect(try await failed("preset=acx&minBitRate=0&constantBitRate=false", master) == [])
    }

    private func encode(_ samples: [Float], as recipe: String) async throws -> [UInt8] {
        let directory = try TemporaryDirectory()
        var words = recipe.components(separatedBy: " ")
        let output = "\(directory.path)/\(words.removeLast())"
        try await runProgram(["ffmpeg", "-i", "-"] + words + [output], input: file(samples))
        return try Files.read(output)
    }

    @Test func acxRefusesMP2ThoughItsRateIsConstant() async throws {
        let audio = try await encode(tone(-20), as: "-ar 44100 -b:a 192k a.mp2")
        #expect(try await failed("constantBitRate", audio) == [])
        #expect(try await failed("preset=acx", audio).contains("constantBitRate"))
    }

    @Test func aNoiseFloorThatDigitalSilenceHidesIsPointedOut() async throws {
        let hiss = noise(-50, seconds: 1)
        let gap = [Float](repeating: 0, count: 48000)
        let reply = try await check("maxNoiseFloor=-60", file(hiss + gap + hiss))
        #expect(reply.advice.string?.hasPrefix("Its noise was not checked") == true)
        #expect(try await check("maxNoiseFloor=-60", file(hiss)).advice.string == nil)
    }

    @Test(arguments: ["a.webm", "a.mka"])
    func aBitRateThatIsNotStatedDoesNotPassAMaximum(name: String) async throws {
        let audio = try await encode(
            noise(-20, seconds: 4), as: "-c:a libopus -vbr off -b:a 96k \(name)")
        #expect(try await failed("maxBitRate=32k", audio) == ["maxBitRate"])
        let unknown = name == "a.mka" ? ["minBitRate", "maxBitRate"] : []
        #expect(try await failed("minBitRate=96k&maxBitRate=104k", audio) == unknown)
    }

    @Test(arguments: ["pcm_mulaw a.wav", "pcm_alaw a.au", "pcm_u8 a.wav", "pcm_mulaw a.mov"])
    func coarseEncodingsClipAtTheirOwnFullScale(recipe: String) async throws {
        func clipped(offset: Float) async throws -> Double? {
            let audio = try await encode(
                tone(-10, seconds: 1).map { $0 + offset }, as: "-c:a \(recipe)")
            return try await check("maxClippedSamples=0", audio).checks.list[0].actual.number
        }
        #expect(try #require(try await clipped(offset: 0.8)) > 10000)
        #expect(try await clipped(offset: 0.4) == 0)
    }

    @Test(arguments: [
        ("preset=apple-podcasts", -13.7, "Lower it by 2.3 dB."),
        ("minLoudness=-20", -25.04, "Raise it by 5.1 dB."),
        ("minRms=-2", -10, "Raise it by 8 dB, with a limiter, since its peaks would clip."),
        ("minLoudness=-17&maxLoudness=-11&maxSamplePeak=-13", -20, "Raise it by 3.9 dB."),
        ("minRms=-17&maxSamplePeak=-16", -20, "No gain can meet both RMS and sample peak"),
    ])
    func theRemedyIsOneGainForAllTheLevels(query: String, level: Double, remedy: String)
        async throws
    {
        let found = try await failures(query, file(tone(level))).first?.remedy.string
        #expect(found?.hasPrefix(remedy) == true, "\(found ?? "")")
    }

    @Test(arguments: 0..<12) func followingTheAdviceMendsTheFile(seed: Int) async throws {
        var random = SeededRandom(seed: seed)
        let level = Double.random(in: -40 ... -8, using: &random)
        let query = "preset=" + ["ebu-r128-s1", "apple-podcasts"][seed % 2]
        let remedy = try await failures(query, file(tone(level))).first?.remedy.string
        let words = (remedy ?? "Raise it by 0 dB.").split(separator: " ")
        let gain = try #require(Double(words[3])) * (words[0] == "Raise" ? 1 : -1)
        #expect(try await failed(query, file(tone(level + gain))) == [])
    }

    @Test(arguments: [
        (0.2, -7.0, "", []), (0.2, -20, "", ["minShortClipPeak"]), (0.8, -7, "", ["maxLoudness"]),
        (0.8, -7, "&shortClipDuration=1", []), (0.8, -20, "", []),
    ])
    func aShortClipIsHeldToItsPeakInstead(
        seconds: Double, level: Double, more: String, expected: [String]
    ) async throws {
        let query = "minLoudness=-21&maxLoudness=-19&minShortClipPeak=-6&maxShortClipPeak=-1"
        #expect(try await failed(query + more, file(tone(level, seconds: seconds))) == expected)
    }

    @Test(arguments: [
        ("preset=ebu-r128&minLoudness=-16", "minLoudness"), ("minBitRate=192", "minBitRate"),
        ("maxNoiseFloor=60", "maxNoiseFloor"), ("shortClipDuration=1", "shortClipDuration"),
        ("preset=netflix", "preset"),
    ])
    func refusesBeforeReadingAudio(query: String, option: String) async throws {
        #expect(try await refusal { try plan(CheckView(), query) }?.option == option)
    }
}
