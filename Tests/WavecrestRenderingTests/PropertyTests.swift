import Testing
import WavecrestTestSupport

@testable import WavecrestRendering

/// Random pictures, with every setting drawn from the whole of its valid range.
private struct Generator {
    var random: SeededRandom

    mutating func chance() -> Bool { .random(using: &random) }

    /// Often small, and now and then at a bound, since that is where faults are.
    mutating func number(_ range: ClosedRange<Double>) -> Double {
        let kind = Int.random(in: 0..<12, using: &random)
        let share = Double.random(in: 0...1, using: &random)
        let skewed = kind == 0 ? 0 : kind == 1 ? 1 : kind < 5 ? share : share * share * share / 10
        return range.lowerBound + skewed * (range.upperBound - range.lowerBound)
    }

    mutating func maybe(_ range: ClosedRange<Double>) -> Double? { chance() ? number(range) : nil }

    mutating func style() -> any WaveformStyle {
        let count = maybe(1...600).map { Int($0) }
        switch allStyles.randomElement(using: &random) {
        case var bars as BarsStyle:
            bars.count = count
            bars.cornerRadius = number(0...1000)
            bars.barWidth = maybe(0.5...1000)
            bars.spacing = maybe(0...1000)
            return bars
        case is LineStyle: return LineStyle(count: count, thickness: number(0.1...1000))
        case is DotsStyle:
            return DotsStyle(count: count, dotSize: number(0.5...1000), spacing: number(0...1000))
        case is ScrubberStyle:
            return ScrubberStyle(barWidth: number(0.5...1000), spacing: number(0...1000))
        case is CircularStyle:
            return CircularStyle(
                count: count, innerRadius: number(0...1), barWidth: maybe(0.5...1000))
        case is ClassicStyle: return ClassicStyle(pixelRatio: number(1...4))
        default:
            return WaveStyle(
                strength: number(0...16000), frequency: number(0...100), phase: number(-9...9),
                thickness: number(0.1...1000), tapers: chance(), fades: chance(),
                layers: Int(number(1...5)), layerOffset: number(0...900) * (chance() ? 1 : -1),
                layerPhase: number(-9...9), period: number(0...9), time: number(0...99))
        }
    }

    mutating func picture() -> WaveformPicture {
        let size = Size(width: number(1...2000).rounded(), height: number(1...1000).rounded())
        var picture = WaveformPicture(lanes: [], style: style(), size: size)
        let lanes = Int(number(1...6))
        picture.showsAxis = chance()
        picture.isRightToLeft = chance()
        let wanted = picture.style.levelCount(for: picture.laneSize(of: lanes))
        let count = picture.style is ClassicStyle ? Int(number(1...Double(wanted))) : wanted
        picture.lanes = (0..<lanes).map { _ in
            Lane(amplitudes: (0..<min(count, 700)).map { _ in number(0...1) })
        }
        picture.playhead = maybe(0...1)
        let boost = number(0...100)
        let time = number(0...9)
        let movements: [Movement] = [
            .progress, .reactive(boost: boost), .combined(boost: boost), .idle(time: time),
        ]
        picture.movement = movements[Int.random(in: 0..<4, using: &random)]
        let start = number(0...1e5)
        let length = number(1e-4...1e5)
        picture.visibleRange = start...start + length
        picture.markers = (0..<Int(number(0...30))).map { _ in
            let time = start + length * (chance() ? number(0...1.1) : 1 - number(0...1.1))
            return Marker(
                start: time, end: maybe(1e-6...length).map { time + $0 },
                label: String(repeating: "Wi語", count: Int(number(0...66))))
        }
        picture.selection = maybe(0...length).map { start + $0...start + $0 + length / 3 }
        return picture
    }
}

extension Shape {
    /// Boxes that hold all its ink.
    fileprivate var extents: [Rect] {
        var reach = 0.0
        if case .text(let text) = kind { return [text.frame] }
        if case .stroke(_, let width, _) = kind { reach = width / 2 }
        return rects + lines.joined().map { Rect(around: Point(x: $0.x, y: $0.y), radius: reach) }
    }

    /// Flattening would hide a NaN, so this looks at the path as the style made it.
    fileprivate var isFinite: Bool {
        var isFinite = true
        switch kind {
        case .fill(let path, _), .stroke(let path, _, _):
            _ = path.mapped {
                isFinite = isFinite && $0.x.isFinite && $0.y.isFinite
                return $0
            }
        default: break
        }
        return isFinite
    }
}

struct PropertyTests {
    @Test func nothingLeavesTheCanvasAndNoLabelsOverlap() throws {
        for seed in 0..<1500 {
            var generator = Generator(random: SeededRandom(seed: seed))
            let picture = generator.picture()
            let scene = picture.scene
            let slack = 0.02
            let stray = scene.stills.flatMap(\.extents).first {
                !($0.x >= -slack && $0.y >= -slack && $0.width >= 0 && $0.height >= 0
                    && $0.maxX <= scene.size.width + slack && $0.maxY <= scene.size.height + slack)
            }
            try #require(stray == nil, "seed \(seed): \(picture.style) on \(scene.size)")
            try #require(scene.stills.allSatisfy { $0.isFinite }, "seed \(seed)")
            let frames = scene.texts.map(\.frame)
            let overlaps = frames.indices.contains {
                frames[..<$0].contains(where: frames[$0].overlaps)
            }
            try #require(!overlaps, "seed \(seed)")
            if seed.isMultiple(of: 25) { try #require(!scene.png().isEmpty) }
        }
    }
}
