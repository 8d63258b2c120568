import Glibc
import WavecrestRendering
import WavecrestSignal
import WavecrestText

extension Diff {
    /// The PNG of `diff.png`, for a report.
    package func picture() throws -> [UInt8] {
        try DiffPicture(self, size: Chart.defaultSize, pixelRatio: 1).scene.png()
    }
}

/// Both waveforms on one scale and in OLD's time, and below them their difference in decibels, so
/// that one too small to see in a waveform still shows.
struct DiffPicture {
    private static let levels = DecibelRange(floor: -100, ceiling: 0)
    private static let gap = 6.0

    private let diff: Diff
    private let size: Size
    private let plot: Rect
    private let columnCount: Int
    private let duration: Double

    init(_ diff: Diff, size: Size, pixelRatio: Double) {
        self.diff = diff
        self.size = size
        let top = Chart.captionHeight + 4
        plot = Rect(x: 52, y: top, width: size.width - 60, height: size.height - top - Axis.height)
        columnCount = Int(plot.width * pixelRatio)
        duration = diff.seconds(max(diff.comparison.peaks.frameCount, 1))
    }

    var scene: Scene {
        let old = diff.comparison.peaks.columns(of: .old, count: columnCount)
        let new = diff.comparison.peaks.columns(of: .new, count: columnCount)
        let scale = max((old + new).max() ?? 0, 1e-3)
        var shapes = marks(of: [.changed, .cut], color: Chart.bad.opacity(0.16))
        shapes += waveform(
            old.map { Double($0 / scale) }, named: "Old", in: lane(0), color: Chart.ink)
        shapes += waveform(
            new.map { Double($0 / scale) }, named: "New", in: lane(1), color: .played)
        shapes += difference(in: lane(2))
        shapes += marks(of: [.inserted], color: Chart.good) + editLabels
        let times = Tick.times(from: 0, to: duration, width: plot.width)
        shapes += Axis.horizontal(times, below: plot, color: Chart.ink)
        let color = diff.isSame ? Chart.good : Chart.bad
        shapes.append(.text(diff.summary, at: Point(x: plot.x, y: 14), size: 11, color: color))
        return Chart.scene(shapes, size: size)
    }

    private func lane(_ index: Int) -> Rect {
        let pitch = ((plot.height + Self.gap) / 3).rounded(.down)
        return Rect(
            x: plot.x, y: plot.maxY + Self.gap - Double(3 - index) * pitch, width: plot.width,
            height: pitch - Self.gap)
    }

    private func waveform(_ peaks: [Double], named name: String, in lane: Rect, color: Color)
        -> [Shape]
    {
        let middle = lane.y + lane.height / 2
        let bars = columns(peaks, in: lane) { middle - $0 / 2 }
        let axis = Rect(x: lane.x, y: middle - 0.5, width: lane.width, height: 1)
        return [
            .rectangles([axis], paint: Paint(Chart.grid)), .rectangles(bars, paint: Paint(color)),
            .text(name, at: Point(x: lane.x - 6, y: middle + 4), anchor: .right, color: color),
        ]
    }

    private func difference(in lane: Rect) -> [Shape] {
        let shares = diff.comparison.peaks.columns(of: .difference, count: columnCount).map {
            Self.levels.share(of: 20 * log10(Double($0)))
        }
        let ticks = Tick.decibels(in: Self.levels, length: lane.height)
        let grid = ticks.map {
            Rect(
                x: lane.x, y: (lane.maxY - $0.place * lane.height).rounded(.down),
                width: lane.width,
                height: 1)
        }
        let bars = columns(shares, in: lane) { lane.maxY - $0 }
        let spans = diff.places.map { place -> ClosedRange<Double> in
            // What is added after the end of OLD is drawn there.
            let isAppended = place.kind == .inserted && place.span.end > diff.duration.old - 0.001
            return x(of: place.span.start)...x(of: isAppended ? duration : place.span.end)
        }
        let counted = bars.filter { bar in spans.contains { $0.overlaps(bar.x...bar.maxX) } }
        return [
            .rectangles(grid, paint: Paint(Chart.grid)),
            .rectangles(bars, paint: Paint(Chart.ink.opacity(0.3))),
            .rectangles(counted, paint: Paint(Chart.bad)),
            .text("Difference", at: Point(x: lane.x + 4, y: lane.y + 11), color: Chart.ink),
        ] + Axis.vertical(ticks, beside: lane, color: Chart.ink)
    }

    /// A bar for each share of the lane's height. `top` places a bar of a given height.
    private func columns(_ shares: [Double], in lane: Rect, top: (Double) -> Double) -> [Rect] {
        let width = lane.width / Double(shares.count)
        return shares.enumerated().filter { $1 > 0 }.map { index, share in
            let height = share * lane.height
            return Rect(
                x: lane.x + Double(index) * width, y: top(height), width: width, height: height)
        }
    }

    /// Each is at least wide enough to be seen.
    private func marks(of kinds: [Region.Kind], color: Color) -> [Shape] {
        let rects = diff.places.filter { kinds.contains($0.kind) }.map { place in
            let span = x(of: place.span.end) - x(of: place.span.start)
            let width = max(span, place.kind == .inserted ? 2 : 6)
            return Rect(
                x: x(of: place.span.start) - (width - span) / 2, y: plot.y, width: width,
                height: plot.height)
        }
        return [.rectangles(rects, paint: Paint(color))]
    }

    /// The length of each cut and insertion, where there is room for it.
    private var editLabels: [Shape] {
        var free = -Double.infinity
        return diff.places.filter { $0.kind != .changed }.compactMap { place in
            let left = min(x(of: place.span.start) + 4, plot.maxX - 56)
            guard left >= free else { return nil }
            free = left + 56
            let length = JSON.number(place.length, decimals: place.length < 0.01 ? 5 : 2).text
            return .text(
                "\(place.kind == .cut ? "−" : "+")\(length) s",
                at: Point(x: left, y: lane(1).y + 4),
                color: place.kind == .cut ? Chart.bad : Chart.good)
        }
    }

    private func x(of time: Double) -> Double { plot.x + min(time / duration, 1) * plot.width }
}
