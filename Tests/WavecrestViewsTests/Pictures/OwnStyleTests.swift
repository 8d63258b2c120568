import Testing
import WavecrestOptions
import WavecrestRendering
import WavecrestTestSupport
import WavecrestViews
import WavecrestWaveform

/// Writes what it was given as the text of the picture.
private struct Probe: WaveformStyle {
    enum Cap { case round, flat }

    var name = "probe"
    var needs = StyleNeeds()
    var glowWidth = 2.5
    var spacing = 1.0
    var showsGrid = false
    var cap = Cap.flat
    var conditions = StyleConditions()

    var options: [StyleOption<Self>] {
        [
            .number("glowWidth", \.glowWidth, in: 0...10, "The glow."),
            .number("spacing", \.spacing, in: -5...5, "Points between bars."),
            .flag("grid", \.showsGrid, "A grid."),
            .choice("cap", \.cap, ["round": .round, "flat": .flat], "The ends."),
        ]
    }

    mutating func adapt(to conditions: StyleConditions) { self.conditions = conditions }

    func levelCount(for size: Size) -> Int { 2 }

    func scene(for context: StyleContext) -> Scene {
        let facts = """
            glow \(glowWidth), grid \(showsGrid), cap \(cap), time \(conditions.time ?? -1), \
            maxima \(context.lane.maxima), bands \(context.lane.bands?.count ?? 0)
            """
        return Scene(
            size: context.size, shapes: [.text(facts, at: Point(x: 0, y: 9), color: .black)])
    }
}

/// A style that declares nothing.
private struct Plain: WaveformStyle {
    let name = "plain"

    func scene(for context: StyleContext) -> Scene {
        let bars = context.lane.amplitudes.map { Rect(x: 0, y: 0, width: 1, height: 1 + $0) }
        return Scene(size: context.size, shapes: [.rectangles(bars, paint: context.color)])
    }
}

struct OwnStyleTests {
    private func view(_ style: any WaveformStyle) -> WaveformView {
        WaveformView(format: .svg, styles: [style], maxPixels: 1 << 20)
    }

    private func draw(_ style: any WaveformStyle, _ query: String = "") async throws -> String {
        let audio = wavFile(steps([0.25, 0.5]), channelCount: 1, float: true)
        let output = try await render(view(style), "style=\(style.name)&\(query)", audio: audio)
        return String(decoding: output.bytes, as: UTF8.self)
    }

    @Test func itsOptionsSetItsProperties() async throws {
        #expect(try await draw(Probe()).contains("glow 2.5, grid false, cap flat, time -1.0"))
        let svg = try await draw(Probe(), "glow-width=7&grid&cap=round&time=1.5")
        #expect(svg.contains("glow 7.0, grid true, cap round, time 1.5"))
    }

    @Test(arguments: [
        ("style=probe&glowWidth=11", "glowWidth"), ("style=bars&glowWidth=1", "glowWidth"),
        ("style=probe&count=5", "count"), ("style=probe&spacing=6", "spacing"),
        ("style=bars&spacing=-1", "spacing"),
    ])
    func eachStyleChecksItsOwnOptions(query: String, option: String) async throws {
        #expect(try await refusal { try plan(view(Probe()), query) }?.option == option)
    }

    @Test func theTableListsItsOptionsWithTheirDefaults() {
        let table = view(Probe(glowWidth: 4)).options
        #expect(table.named("glowWidth")?.help == "The glow. Default 4 for probe.")
        #expect(table.named("cap")?.help == "The ends. Default flat for probe.")
        #expect(table.count { $0.name == "spacing" } == 1)
        #expect(table.named("spacing")?.schema == .number(-5...1000))
        #expect(table.named("spacing")?.help.hasSuffix("; 4 for dots; 1 for probe.") == true)
    }

    @Test func itGetsTheLevelsThatItNeeds() async throws {
        #expect(try await draw(Probe()).contains("maxima [0.5, 1.0], bands 0"))
        let extremes = try await draw(Probe(needs: StyleNeeds(levels: .extremes)))
        #expect(extremes.contains("maxima [0.25, 0.5], bands 0"))
        #expect(try await draw(Probe(needs: StyleNeeds(levels: .spectrum))).contains("bands 2"))
    }

    @Test func oneThatDeclaresNothingTakesCount() async throws {
        #expect(heights(try await draw(Plain(), "count=7")).count == 7)
        #expect(heights(try await draw(Plain(), "width=30")).count == 30)
    }

    @Test func aMessageSpellsOptionsForEachFrontEnd() {
        let error = #expect(throws: OptionError.self) {
            try plan(svgView, "count=9&barWidth=2&spacing=1")
        }
        let asFlags = error?.message.text(naming: Spelling.flag)
        #expect(
            asFlags?.hasPrefix("--spacing has no effect with both --count and --bar-width") == true)
        let asQuery = error?.message.text(naming: Spelling.query)
        #expect(asQuery?.hasPrefix("spacing has no effect with both count and barWidth") == true)
    }

    @Test(
        arguments: svgView.styles.filter { $0.needs.levels != .spectrum }.map(\.name),
        [false, true])
    func aSummaryDrawsAsItsAudioDoes(name: String, split: Bool) async throws {
        var random = SeededRandom(seed: 1)
        // Long enough that the summary is as fine as any default picture, so none decodes again.
        let samples = (0..<2 * 819_200).map {
            Float.random(in: -1...1, using: &random) * Float($0) / 2e6
        }
        let summary = try #require(Summary(samples: samples, channelCount: 2, sampleRate: 8000))
        let style = try #require(svgView.styles.first { $0.name == name })
        let picture = try WaveformPicture(of: summary, style: style, splitsChannels: split)
        let query = "style=\(name)&channels=\(split ? "split" : "merged")"
        #expect(try await picture.scene.svg() == drawn(query, samples: samples, channelCount: 2))
    }
}
