import Testing
import WavecrestTestSupport
import WavecrestViews

struct TintTests {
    private static let (low, mid, high) = ("#0000ff", "#00ff00", "#ff0000")
    private static let colors = "&bandColors=00f,0f0,f00"

    /// The fills of an SVG in the order of their first use.
    private func fills(_ svg: String) -> [String] {
        svg.matches(of: /fill="(#[0-9a-f]+)"/).map { String($0.1) }
            .reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
    }

    private static let tones: [(Double, String)] = [(60, low), (800, mid), (3800, high)]

    @Test(arguments: ["bands", "spectrum"], tones)
    func aToneHasTheColourOfItsBand(tint: String, tone: (hertz: Double, color: String))
        async throws
    {
        let query = "count=4&start=0.5&tint=\(tint)" + Self.colors
        #expect(fills(try await drawn(query, samples: sine(tone.hertz))) == [tone.color])
    }

    @Test func bandsAreLayersFromTheOutsideIn() async throws {
        let tones = [60.0, 800, 3800].map { sine($0, amplitude: 0.2) }
        let mix = tones[0].indices.map { index in tones.reduce(0) { $0 + $1[index] } }
        let svg = try await drawn(
            "style=bars&count=1&height=100&tint=bands" + Self.colors, samples: mix)
        #expect(fills(svg) == [Self.low, Self.mid, Self.high])
        #expect(heights(svg) == [100, 81, 58])
    }

    @Test(
        arguments: [
            "bars", "mirroredBars", "line", "dots", "scrubber", "classic", "circular", "wave",
        ],
        ["", "&start=0.5&end=0.501"])
    func everyStyleIsTintedAndFadedBeyondThePlayhead(style: String, range: String) async throws {
        let query = "style=\(style)&progress=0.5&tint=bands" + Self.colors + range
        let svg = try await drawn(query, samples: sine(800))
        #expect(svg.contains(Self.mid))
        #expect(svg.contains("<g opacity="))
        #expect(!svg.contains("#2f7cf6"))
        #expect(try await render(pngView, query, audio: wavFile(sine(800))).bytes.count > 100)
    }

    @Test(arguments: [
        ("tint=bands&color=red", "color"), ("tint=bands&style=dancingBars", "tint"),
        ("bandColors=red,green,blue", "bandColors"), ("tint=bands&bandColors=red", "bandColors"),
    ])
    func aSenselessOptionIsNamed(query: String, option: String) async throws {
        #expect(try await refusal { try plan(svgView, query) }?.option == option)
    }

    @Test func precomputedDataHasNoBands() async throws {
        #expect(try await refusal { try drawn("tint=bands", data: "[1]".utf8) }?.option == "tint")
    }
}
