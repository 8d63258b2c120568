import Testing
import WavecrestRendering
import WavecrestTestSupport
import WavecrestViews

let svgView = WaveformView(format: .svg, maxPixels: 32_000_000)
let pngView = WaveformView(format: .png, maxPixels: 32_000_000)

/// A square wave at 8 kHz that holds each level for a second, so its RMS and its peak are alike.
func steps(_ levels: [Float]) -> [Float] {
    levels.flatMap { level in (0..<8000).map { $0.isMultiple(of: 2) ? level : -level } }
}

func drawn(_ query: String, samples: [Float], channelCount: Int = 1) async throws -> String {
    let audio = wavFile(samples, channelCount: channelCount, float: true)
    return String(decoding: try await render(svgView, query, audio: audio).bytes, as: UTF8.self)
}

func drawn(_ query: String, data: some Sequence<UInt8>) throws -> String {
    let draw = try #require(plan(svgView, query).renderPrecomputed)
    return String(decoding: try draw(Array(data)).bytes, as: UTF8.self)
}

/// The values of one attribute of every such element of an SVG, in order.
func numbers(_ attribute: String, of element: String = "rect", in svg: String) -> [Double] {
    svg.split(separator: "<").filter { $0.hasPrefix(element + " ") }.compactMap { tag in
        tag.split(separator: " \(attribute)=\"").dropFirst().first.flatMap {
            Double($0.prefix { $0 != "\"" })
        }
    }
}

func heights(_ svg: String) -> [Double] { numbers("height", in: svg) }
