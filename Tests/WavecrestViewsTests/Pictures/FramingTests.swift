import Glibc
import Testing
import WavecrestRendering
import WavecrestTestSupport
import WavecrestViews

/// `span`, `padding`, `chapters` and the unplayed colour.
struct FramingTests {
    private let bars = "style=bars&count=4&height=100&"

    @Test(arguments: [
        ("span=4", [50.0, 100, 2, 2]), ("span=1", [100, 100, 100, 100]),
        ("span=2&start=1", [100, 100, 2, 2]),
    ])
    func spanPadsOrCuts(query: String, expected: [Double]) async throws {
        #expect(heights(try await drawn(bars + query, samples: steps([0.25, 0.5]))) == expected)
        let data = #"{"amplitudes": [0.25, 0.5], "duration": 2}"#.utf8
        #expect(heights(try drawn(bars + query, data: data)) == expected)
    }

    @Test func paddingDrawsASmallerPictureInside() async throws {
        let samples = steps([0.25, 0.5])
        let small = try await drawn("style=bars&count=4&width=180&height=80", samples: samples)
        let padded = try await drawn(bars + "width=200&padding=10", samples: samples)
        #expect(heights(padded) == heights(small))
        #expect(numbers("x", in: padded) == numbers("x", in: small).map { $0 + 10 })
        #expect(padded.contains(#"viewBox="0 0 200 100""#))
    }

    @Test(arguments: [("span=2&end=1", "span"), ("span=0", "span"), ("padding=80", "padding")])
    func aSenselessOptionIsNamed(query: String, option: String) async throws {
        #expect(try await refusal { try plan(svgView, query) }?.option == option)
    }

    @Test func eachTitleThatFitsLiesOverItsChapter() async throws {
        let audio = try await threeTrackFile()
        func picture(_ query: String) async throws -> String {
            let output = try await render(svgView, "chapters=true&" + query, audio: audio)
            return String(decoding: output.bytes, as: UTF8.self)
        }
        let wide = try await picture("width=500")
        #expect(numbers("x", of: "text", in: wide) == [0, 205])
        #expect(numbers("x", in: wide).first == 200)
        #expect(numbers("x", of: "text", in: try await picture("width=500&start=0.5")) == [0])
        let narrow = try await picture("width=60")
        #expect(!narrow.contains("Intro"))
        #expect(narrow.contains("Talk"))
    }

    @Test func aFileWithNoChaptersIsDrawnAsEver() async throws {
        #expect(try await drawn("chapters=true", samples: sine()) == drawn("", samples: sine()))
    }

    /// By the formula of WCAG 2.
    @Test(arguments: [255.0, 18, 0]) func theUnplayedColourShowsOnLightAndDark(page: Double) {
        func luminance(_ components: [Double]) -> Double {
            zip(components, [0.2126, 0.7152, 0.0722]).reduce(0.05) { sum, pair in
                let value = pair.0 / 255
                let linear = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
                return sum + pair.1 * linear
            }
        }
        let color = Color.unplayed
        let opacity = Double(color.alpha) / 255
        let seen = [color.red, color.green, color.blue].map {
            Double($0) * opacity + page * (1 - opacity)
        }
        let ratio = luminance(seen) / luminance([page, page, page])
        #expect((2.9...3.5).contains(max(ratio, 1 / ratio)))
    }
}
