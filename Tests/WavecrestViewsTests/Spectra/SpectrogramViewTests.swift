import Foundation
import Testing
import WavecrestTestSupport
import WavecrestViews

struct SpectrogramViewTests {
    let twoTones = SpectrumViewTests.twoTones

    func columns(_ output: Output) throws -> [[Double]] {
        try #require(output.json["decibels"] as? [[NSNumber]]).map { $0.map(\.doubleValue) }
    }

    @Test func columnsHaveTheirTimesAndLevels() async throws {
        let output = try await render(
            SpectrogramView(), "count=5&start=0.5&end=1.5", audio: twoTones)
        #expect(try output.json.row("times") == [0.6, 0.8, 1, 1.2, 1.4])
        let columns = try columns(output)
        let edges = try output.json.row("edges")
        #expect(edges.count == 33)
        #expect(edges.last == 4000)
        for (column, frequency, level) in [(columns[0], 500.0, -6.02), (columns[4], 2100, -20)] {
            #expect(abs(totalLevel(column) - level) < 0.05)
            #expect(column.firstIndex(of: column.max()!) == edges.lastIndex { $0 < frequency })
        }
    }

    @Test func floorAndCeilingClampTheLevels() async throws {
        let output = try await render(SpectrogramView(), "floor=-60&ceiling=-10", audio: twoTones)
        let levels = try columns(output).joined()
        #expect(levels.count == 200 * 32)
        #expect(levels.min() == -60)
        #expect(levels.max() == -10)
    }

    @Test func wavesurferGetsBytesForEachChannel() async throws {
        let samples: [Float] = sine(1000, amplitude: 0.01).flatMap { [Float(0), $0] }
        let output = try await render(
            SpectrogramView(), "format=wavesurfer&count=3&fftSize=256",
            audio: wavFile(samples, channelCount: 2, float: true))
        let channels = try JSONDecoder().decode([[[UInt8]]].self, from: Data(output.bytes))
        #expect(channels.count == 2)
        #expect(channels[1].map(\.count) == [128, 128, 128])
        #expect(Set(channels[0].joined()) == [0])
        // A Hann window leaves 2/3 of the tone's -40 dB in its bin, and 1/6 on either side.
        #expect(channels[1][1][30...34] == [0, 166, 186, 166, 0])
    }

    @Test(arguments: ["", "start=1.1&count=7", "format=wavesurfer&count=4"])
    func knowingTheLengthChangesNothing(query: String) async throws {
        let served = try await plan(SpectrogramView(), query).render(KnownAudio(twoTones))
        #expect(try await render(SpectrogramView(), query, audio: twoTones).bytes == served.bytes)
    }

    @Test func aFileThatIsCutShortIsMeasuredAsItIs() async throws {
        let cut = Array(twoTones.prefix(44 + 2 * 12000))
        let output = try await render(SpectrogramView(), "count=3", audio: cut)
        #expect(try output.json.row("times") == [0.25, 0.75, 1.25])
        #expect(output.warnings.map(\.code) == [.truncated])
    }

    @Test func nothingIsMeasuredFinerThanTheGrain() async throws {
        var audio = try await KnownAudio(twoTones)
        audio.grain = 64
        let query = "start=0.992&end=1.008&count=128&fftSize=64"
        #expect(Set(try columns(await plan(SpectrogramView(), query).render(audio))).count <= 3)
    }

    @Test(arguments: [
        ("count=1000000", "count"), ("count=40000&bands=1&fftSize=65536", "fftSize"),
        ("format=wavesurfer&bands=8", "bands"), ("format=wavesurfer&count=9000", "count"),
        ("start=5", "start"), ("minFrequency=5000", "minFrequency"),
    ])
    func refuses(query: String, option: String) async throws {
        let stereo = wavFile(sine(channelCount: 2), channelCount: 2)
        let refused = try await refusal {
            try await render(SpectrogramView(), query, audio: stereo)
        }
        #expect(refused?.option == option)
    }

    @Test func theLimitCountsTimesAndFrequenciesToo() async throws {
        let refused = try await refusal { try plan(SpectrogramView(), "count=250000") }
        #expect(refused?.message.contains("8250065 numbers, and the limit is 8000000") == true)
        #expect(refused?.message.hasSuffix("1.1 times less detail with count.") == true)
    }
}
