import Testing
import WavecrestTestSupport
import WavecrestViews

struct ContrastTests {
    private func amplitudes(_ query: String, _ samples: [Float]) async throws -> [Double] {
        let output = try await render(PeaksView(), query, audio: wavFile(samples, float: true))
        return ParsedJSON(output.bytes).amplitudes.numbers
    }

    @Test(arguments: 0..<6) func itSpreadsEvenLevelsInOrderAndKeepsSilence(seed: Int) async throws {
        var random = SeededRandom(seed: seed)
        let lowest = Float.random(in: 0.55...0.75, using: &random)
        let levels = (0..<40).map { $0 == 7 ? 0 : Float.random(in: lowest...0.94, using: &random) }
        let plain = try await amplitudes("count=40", steps(levels))
        let spread = try await amplitudes("count=40&contrast=auto", steps(levels))
        // Two plain levels may round to the same number.
        let inOrder = zip(plain, spread).sorted { $0 < $1 }.map(\.1)
        #expect(inOrder == inOrder.sorted())
        #expect(spread[7] == 0)
        #expect(spread.max() == 1)
        #expect(inOrder[36] - inOrder[4] > 0.5)
    }

    @Test(arguments: [3, 100, 1000], [31.0, 440]) func aSteadyToneStaysLevel(
        count: Int, hertz: Double
    ) async throws {
        let tone = sine(hertz, seconds: 11)
        let plain = try await amplitudes("count=\(count)", tone)
        #expect(try await amplitudes("count=\(count)&contrast=auto", tone) == plain)
    }

    @Test func silenceStaysSilent() async throws {
        #expect(try await amplitudes("count=2&contrast=auto", steps([0, 0])) == [0, 0])
    }

    @Test func aPictureIsSpreadAsThePeaksAre() async throws {
        let samples = steps([0.7, 0.8, 0.9, 0.75])
        let svg = try await drawn("style=bars&count=4&height=100&contrast=auto", samples: samples)
        let levels = try await amplitudes("count=4&contrast=auto", samples)
        #expect(heights(svg) == levels.map { ($0 * 100).rounded() })
        #expect(heights(svg)[0] < 30)
    }

    @Test func itIsRefusedForTiles() async throws {
        let refused = try await refusal { try plan(PeaksView(), "contrast=auto&normalize=file") }
        #expect(refused?.option == "contrast")
    }
}
