import Testing
import WavecrestRendering
import WavecrestTestSupport
import WavecrestViews

struct WaveformViewTests {
    private let stairs = steps([0.1, 0.2, 0.5, 0.25])

    @Test(arguments: [
        ("", [20.0, 40, 100, 50]), ("&normalize=false", [10, 20, 50, 25]),
        ("&scale=db&floor=-40", [50, 65, 85, 70]), ("&start=0&end=2", [50, 50, 100, 100]),
        ("&movement=reactive&time=1.5", [26, 52, 100, 65]),
        ("&movement=combined&progress=0.6&boost=2", [40, 80, 100, 50]),
    ])
    func barsShowTheLevels(options: String, expected: [Double]) async throws {
        let svg = try await drawn("style=bars&count=4&height=100" + options, samples: stairs)
        #expect(heights(svg) == expected)
    }

    @Test(arguments: [("", 10.0), ("&measure=peak", 80), ("&bins=1", 2), ("&resample=mean", 2)])
    func aClickSurvivesALowBarCount(options: String, height: Double) async throws {
        var samples = [Float](repeating: 0, count: 12800)
        samples[6432] = 0.8
        let query = "style=bars&count=1&height=100&normalize=false" + options
        #expect(heights(try await drawn(query, samples: samples)) == [height])
    }

    @Test func tilesJoinAtOneScale() async throws {
        let query = "style=bars&height=100&normalize=file&count="
        let left = try await drawn(query + "2&end=2", samples: stairs)
        let right = try await drawn(query + "2&start=2", samples: stairs)
        #expect(heights(left) + heights(right) == [20, 40, 100, 50])
        let classic = "style=classic&width=1&height=100&normalize=file&end=1"
        #expect(try await drawn(classic, samples: stairs).contains(#"d="M0 40H1V60H0Z""#))
    }

    @Test func timeIsTheAudiosOwnAndProgressIsOfTheRange() async throws {
        let byTime = try await drawn("start=2&time=2.5", samples: stairs)
        #expect(byTime == (try await drawn("start=2&progress=0.25", samples: stairs)))
        #expect(byTime.contains("#2f7cf6"))
        #expect(byTime.contains("#74787f"))
        #expect(!(try await drawn("start=2&time=1", samples: stairs)).contains("#2f7cf6"))
        #expect(!(try await drawn("time=1e9", samples: stairs)).contains("#74787f"))
    }

    @Test func splitChannelsShareOneScale() async throws {
        let stereo = steps([0.5]).flatMap { [$0, $0 / 2] }
        let query = "style=bars&count=1&height=204&channels=split"
        #expect(heights(try await drawn(query, samples: stereo, channelCount: 2)) == [100, 50])
    }

    @Test func classicIsAtTrueScaleAndZoomsToSingleSamples() async throws {
        let whole = try await drawn("style=classic&width=1&height=100", samples: stairs)
        #expect(whole.contains(#"d="M0 25H1V75H0Z""#))
        let zoom = "style=classic&width=400&height=105&start=2&end=2.0005"
        let close = try await drawn(zoom, samples: stairs)
        #expect(close.contains(#"d="M50 27.5L150 77.5L250 27.5L350 77.5""#))
    }

    @Test func dancingBarsAreTheSpectrumAtThePlayhead() async throws {
        let tones = sine(200) + sine(3000)
        for time in [0.5, 1.5] {
            let spectrum = try await render(
                SpectrumView(), "time=\(time)", audio: wavFile(tones, float: true))
            let bands = try #require(spectrum.json["bands"] as? [Double])
            let bars = heights(try await drawn("style=dancingBars&time=\(time)", samples: tones))
            #expect(bars.count == 32)
            #expect(bands.contains { $0 > 0.8 })
            #expect(zip(bars, bands).allSatisfy { abs($0 - max(3, 160 * $1)) <= 1.1 })
        }
    }

    @Test func theDefaultFilesAreSmall() async throws {
        var random = SeededRandom(seed: 3)
        let levels = (0..<200).map { _ in Float.random(in: 0...1, using: &random) }
        let audio = wavFile(levels.flatMap { repeatElement($0, count: 100) })
        #expect(try await render(svgView, audio: audio).bytes.count < 6000)
        #expect(try await render(pngView, audio: audio).bytes.count < 8000)
    }

    @Test(arguments: [
        ("", [800, 160]), ("style=circular", [400, 400]),
        ("width=41&height=16&dpr=2.5", [103, 40]),
    ])
    func aPNGHasTheSizeAskedFor(query: String, sides: [Int]) async throws {
        let bytes = try await render(pngView, query, audio: wavFile(stairs)).bytes
        #expect([18, 22].map { Int(bytes[$0]) << 8 | Int(bytes[$0 + 1]) } == sides)
    }

    private struct Troughs: WaveformStyle {
        let name = "myTroughs"

        func scene(for context: StyleContext) -> Scene {
            let rects = context.lane.minima.map { Rect(x: 0, y: 0, width: 1, height: -100 * $0) }
            return Scene(size: context.size, shapes: [.rectangles(rects, paint: context.color)])
        }
    }

    @Test func aStyleOfOnesOwnIsChosenByName() async throws {
        let view = WaveformView(format: .svg, styles: [Troughs()], maxPixels: 1 << 20)
        let output = try await render(
            view, "style=my-troughs&count=4", audio: wavFile(stairs, float: true))
        #expect(heights(String(decoding: output.bytes, as: UTF8.self)) == [20, 40, 100, 50])
    }
}
