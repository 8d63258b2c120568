import Testing
import WavecrestTestSupport
import WavecrestViews

struct BandLevelTests {
    private static let rate = 44100

    /// A second each of a low, a middle and a high tone, whose RMS is 0.354.
    private let tones = wavFile(
        [60.0, 800, 9000].flatMap { sine($0, sampleRate: rate) }, sampleRate: rate, float: true)

    private func reply(_ query: String, _ audio: [UInt8]) async throws -> ParsedJSON {
        ParsedJSON(try await render(PeaksView(), query, audio: audio).bytes)
    }

    /// The loudest band of each bucket, and its level.
    private func loudest(_ bands: ParsedJSON) -> [(name: String, level: Double)] {
        bands.low.numbers.indices.compactMap { index in
            ["low", "mid", "high"].map { ($0, bands[$0].numbers[index]) }.max { $0.1 < $1.1 }
        }
    }

    @Test(arguments: [
        ("count=3", ["low", "mid", "high"]),
        ("count=3&crossovers=2000, 4000", ["low", "low", "high"]),
        ("count=2&start=1.5&end=1.52", ["mid", "mid"]),
        ("perSecond=1&start=1", ["mid", "high"]),
    ])
    func aToneLiesInItsBandAtTrueScale(query: String, expected: [String]) async throws {
        let bands = try await reply("tint=bands&" + query, tones)
        let found = loudest(bands.bandLevels)
        #expect(found.map(\.name) == expected)
        #expect(found.allSatisfy { abs($0.level - 0.354) < 0.01 })
    }

    @Test func theBandsTogetherHoldTheEnergyOfNoise() async throws {
        var random = SeededRandom(seed: 1)
        let noise = (0..<88200).map { _ in Float.random(in: -0.5...0.5, using: &random) }
        let peaks = try await reply(
            "tint=bands&count=1&normalize=false", wavFile(noise, sampleRate: Self.rate))
        let energy = ["low", "mid", "high"].flatMap { peaks.bandLevels[$0].numbers }
            .reduce(0) { $0 + $1 * $1 }
        #expect(abs(energy.squareRoot() - peaks.amplitudes.numbers[0]) < 0.003)
    }

    @Test func eachChannelHasItsOwnBands() async throws {
        let sides = [60.0, 3600, 800].map { sine($0) }
        let frames = sides[0].indices.flatMap { index in sides.map { $0[index] } }
        let peaks = try await reply(
            "tint=bands&count=1&channels=split", wavFile(frames, channelCount: 3))
        #expect(
            peaks.channels.list.map { loudest($0.bandLevels)[0].name } == ["low", "high", "mid"])
    }

    @Test func moreBucketsThanFramesRepeatTheirLevels() async throws {
        let peaks = try await reply("tint=bands&count=50", wavFile([0.5, -0.5, 0.5]))
        #expect(peaks.bandLevels.high.numbers.count == 50)
        #expect(Set(peaks.bandLevels.high.numbers).count == 1)
    }

    @Test(arguments: [
        ("crossovers=600,4000", "crossovers"), ("tint=bands&crossovers=4000,600", "crossovers"),
        ("tint=bands&crossovers=600", "crossovers"), ("tint=bands&format=wavesurfer", "tint"),
    ])
    func aSenselessOptionIsNamed(query: String, option: String) async throws {
        #expect(try await refusal { try plan(PeaksView(), query) }?.option == option)
    }

    @Test func waveformKitGetsItsFourKeysAndTheLengthOfTheRange() async throws {
        let peaks = try await reply("format=waveformkit&start=0.5&end=2&count=7", tones)
        #expect(peaks.keys == ["amplitudes", "duration", "sampleRate", "channelCount"])
        #expect(peaks.duration.number == 1.5)
        #expect(peaks.amplitudes.numbers.count == 7)
    }
}
