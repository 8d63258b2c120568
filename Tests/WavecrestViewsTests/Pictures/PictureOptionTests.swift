import Testing
import WavecrestTestSupport
import WavecrestViews

struct PictureOptionTests {
    @Test(arguments: [
        ("color=blu", "color"), ("color=", "color"), ("background=red,,blue", "background"),
        ("style=bar", "style"), ("width=0", "width"), ("dpr=5", "dpr"),
        ("progress=nan", "progress"),
        ("width=9000&height=4000", "width"), ("height=30000&width=1&dpr=2", "height"),
        ("marker=soon", "marker"), ("marker=5-2", "marker"), ("marker=1,Intro", "marker"),
        ("marker=-1", "marker"), ("marker=1,red," + String(repeating: "a", count: 201), "marker"),
        ("selection=3", "selection"), ("time=1&progress=0.5", "progress"), ("title=a", "title"),
        ("axis&height=20", "axis"), ("style=wave&layers=51", "layers"), ("boost=2", "boost"),
        ("movement=idle&progress=0.5", "progress"), ("count=9&barWidth=2&spacing=1", "spacing"),
        ("style=classic&count=9", "count"), ("style=circular&axis", "axis"),
        ("style=dancingBars&measure=peak", "measure"), ("style=scrubber&count=9", "count"),
    ])
    func aBadOptionIsNamed(query: String, option: String) async throws {
        #expect(try await refusal { try plan(pngView, query) }?.option == option)
    }

    @Test func thereMayBeAThousandMarkers() async throws {
        let markers = String(repeating: "marker=1&", count: 1000)
        #expect(try await refusal { try plan(svgView, markers) } == nil)
        #expect(try await refusal { try plan(svgView, markers + "marker=2") }?.option == "marker")
    }

    @Test func markersAreListedForThePlayer() throws {
        let query = "marker=48-1:10,orange,Verse 1, again&marker=1e-3&marker=2,,Two&marker=3,f008"
        #expect(
            try WaveformView.markersAttribute(options(query, for: svgView)).text == """
                [{"time":48,"duration":22,"color":"#ffa500","label":"Verse 1, again"},\
                {"time":0.001,"color":"#f59e0b"},{"time":2,"color":"#f59e0b","label":"Two"},\
                {"time":3,"color":"#ff000088"}]
                """)
    }

    /// A value for each option that differs from its default, after what else it needs.
    private static let changes = [
        "width=99", "height=99", "title=a", "background=red", "color=red", "unplayedColor=red",
        "movement=idle", "movement=reactive&boost=9", "marker=1", "selection=1-2", "axis=true",
        "direction=rtl", "start=0.5", "end=1.5", "measure=peak", "normalize=file&end=1",
        "scale=db", "scale=db&floor=-90", "bins=7", "bins=2000&resample=mean", "channels=split",
        "count=7", "spacing=11", "barWidth=7", "cornerRadius=0", "dotSize=2", "innerRadius=0.2",
        "thickness=9", "strength=9", "frequency=9", "phase=1", "envelope=none", "layers=2",
        "layers=2&layerOffset=9", "layers=2&layerPhase=2", "fade=true", "period=3",
    ]

    @Test(arguments: [
        "bars", "mirroredBars", "dancingBars", "line", "dots", "circular", "classic", "wave",
        "scrubber",
    ])
    func anOptionChangesThePictureOrIsRefused(style: String) async throws {
        var random = SeededRandom(seed: 1)
        let samples = (0..<32000).map { Float.random(in: -1...1, using: &random) * Float($0) / 4e4 }
        func picture(_ options: [Substring]) async throws -> String {
            let query = (["style=\(style)&time=0.8"] + options).joined(separator: "&")
            return try await drawn(query, samples: samples, channelCount: 2)
        }
        let usual = try await picture([])
        for change in Self.changes {
            let options = change.split(separator: "&").map { option in
                style == "scrubber" && option == "resample=mean" ? "resample=peak" : option
            }
            guard try await refusal({ try plan(svgView, "style=\(style)&\(change)") }) == nil
            else { continue }
            let before = options.count > 1 ? try await picture([options[0]]) : usual
            #expect(try await picture(options) != before, "\(change)")
        }
    }

    @Test func aPNGThatWouldTakeMinutesIsRefused() throws {
        let view = WaveView(format: .png, maxPixels: 32_000_000)
        let query = "width=4000&height=8000&strength=3000&frequency=500&thickness=1000&layers=50"
        let draw = try view.plan(options(query, for: view))
        let error = #expect(throws: ViewError.self) { try draw() }
        #expect(error?.message.contains("intricate") == true)
    }

    @Test func theWaveNeedsNoAudioAndItsLoopCloses() throws {
        let view = WaveView(format: .png, maxPixels: 1 << 20)
        func frame(at time: Double) throws -> [UInt8] {
            let given = try options("layers=3&color=red,teal&fade&period=2&time=\(time)", for: view)
            let draw = try view.plan(given)
            try given.requireAllRead()
            return try draw().bytes
        }
        #expect(try frame(at: 0.5) == frame(at: 2.5))
        #expect(try frame(at: 0.5) != frame(at: 1.5))
    }
}
