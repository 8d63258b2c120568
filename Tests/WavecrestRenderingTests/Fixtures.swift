import Testing
import WavecrestTestSupport

@testable import WavecrestRendering

let linearStyles = builtInStyles.filter { !($0 is CircularStyle) }
let allStyles = linearStyles + [.circular]

func picture(
    _ style: any WaveformStyle, _ amplitudes: [Double], width: Double = 800, height: Double = 160,
    adjust: (inout WaveformPicture) -> Void = { _ in }
) -> WaveformPicture {
    var picture = WaveformPicture(
        lanes: [Lane(amplitudes: amplitudes)], style: style,
        size: Size(width: width, height: height))
    adjust(&picture)
    return picture
}

/// As many random levels as a style asks for.
func noise(
    _ style: any WaveformStyle, width: Double = 800, height: Double = 160,
    adjust: (inout WaveformPicture) -> Void = { _ in }
) -> WaveformPicture {
    var random = SeededRandom(seed: 5)
    let levels = (0..<style.levelCount(for: Size(width: width, height: height))).map { _ in
        Double.random(in: 0...1, using: &random)
    }
    return picture(style, levels, width: width, height: height, adjust: adjust)
}

func isClose(_ one: Double, _ other: Double, within tolerance: Double = 1e-6) -> Bool {
    abs(one - other) <= tolerance
}

extension Shape {
    /// This shape, or for one that moves, its still frame.
    var stills: [Shape] {
        if case .animation(let still, _) = kind { still.flatMap(\.stills) } else { [self] }
    }

    var rects: [Rect] {
        if case .rectangles(let rects, _, _) = kind { rects } else { [] }
    }

    var paint: Paint? {
        switch kind {
        case .rectangles(_, _, let paint), .fill(_, let paint), .stroke(_, _, let paint): paint
        default: nil
        }
    }

    /// Points along its path, curves included.
    var lines: [[Vector]] {
        switch kind {
        case .fill(let path, _), .stroke(let path, _, _):
            path.polylines(tolerance: 0.01).filter { !$0.isEmpty }
        default: []
        }
    }
}

extension Scene {
    var stills: [Shape] { shapes.flatMap(\.stills) }
    var rects: [Rect] { stills.flatMap(\.rects) }
    var texts: [Text] {
        stills.compactMap { if case .text(let text) = $0.kind { text } else { nil } }
    }

    func rects(in color: Color) -> [Rect] {
        stills.filter { $0.paint?.solid == color }.flatMap(\.rects)
    }

    func pixels() throws -> [Pixel] {
        let canvas = try Canvas(size: size, width: Int(size.width), height: Int(size.height))
        try canvas.draw(layers)
        return withExtendedLifetime(canvas) { Array(canvas.pixels) }
    }
}

extension Text {
    /// The room that it may take, from the baseline up to the height of a capital.
    var frame: Rect {
        let width = Text.width(of: string, size: size)
        return Rect(
            x: origin.x - anchor.share * width, y: origin.y - 0.75 * size, width: width,
            height: 0.75 * size)
    }
}
