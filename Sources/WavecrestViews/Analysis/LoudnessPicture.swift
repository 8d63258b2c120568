import WavecrestOptions
import WavecrestRendering
import WavecrestSignal
import WavecrestText

/// Draws a check's loudness over time against its limits. It draws whether or not the audio passes.
package struct CheckPictureView: View {
    package let name = "check.png"
    package let purpose = "Loudness over time against the limits of a check, as PNG."
    package let mediaType = "image/png"
    package var options: [OptionSpec] { CheckRules.options + Chart.options }
    let maxPixels: Int

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let rules = try CheckRules(options)
        let frame = try Chart.frame(options, maxPixels: maxPixels)
        return Plan { audio in
            let reply = try await rules.check(audio, drawsLoudness: true)
            guard let picture = LoudnessPicture(reply.body, size: frame.size) else {
                throw ViewError.sourceEvicted
            }
            return Output(try frame.encode(picture.scene), warnings: reply.warnings)
        }
    }
}

extension Check {
    /// The PNG of `check.png` for a report. Nil if no limit needed an analysis.
    package func loudnessPicture() throws -> [UInt8]? {
        try LoudnessPicture(self, size: Chart.defaultSize)?.scene.png()
    }
}

/// Momentary and short-term loudness as curves, with lines for integrated loudness and the limits.
private struct LoudnessPicture {
    private typealias Bound = (rule: Limit, value: Double, passed: Bool)

    private let analysis: Analysis
    private let bounds: [Bound]
    private let size: Size
    private let levels: DecibelRange
    private let plot: Rect

    init?(_ check: Check, size: Size) {
        guard let analysis = check.analysis else { return nil }
        self.analysis = analysis
        self.size = size
        bounds = check.verdicts.compactMap { verdict in
            guard case .figure(let rule, let limit, _) = verdict.comparison,
                rule.figure.isLoudness, rule.figure.followsGain
            else { return nil }
            return (rule, limit, verdict.passed)
        }
        let shown =
            bounds.map(\.value)
            + [analysis.loudness, analysis.maxMomentaryLoudness].compactMap(\.self)
        levels = DecibelRange(floor: (shown.min() ?? -50) - 14, ceiling: (shown.max() ?? -14) + 3)
        let top = Chart.captionHeight + 4
        plot = Rect(x: 64, y: top, width: size.width - 72, height: size.height - top - Axis.height)
    }

    var scene: Scene {
        let ticks = Tick.decibels(in: levels, length: plot.height).map {
            Tick(place: $0.place, label: $0.label.replacing("dB", with: "LUFS"))
        }
        let grid = ticks.map { line(at: plot.y + (1 - $0.place) * plot.height) }
        let times = Tick.times(
            from: analysis.range.start, to: analysis.range.end, width: plot.width)
        var shapes: [Shape] = [.rectangles(grid, paint: Paint(Chart.grid))]
        shapes.append(.fill(area(under: curve(\.momentary)), paint: Paint(.played.opacity(0.2))))
        shapes.append(.stroke(Path(through: curve(\.shortTerm)), width: 1.5, paint: Paint(.played)))
        shapes += limits + integrated + caption
        shapes += Axis.vertical(ticks, beside: plot, color: Chart.ink)
        shapes += Axis.horizontal(times, below: plot, color: Chart.ink)
        return Chart.scene(shapes, size: size)
    }

    /// From the first point that has a loudness.
    private func curve(_ level: (LoudnessCurve.Point) -> Double) -> [Point] {
        let curve = analysis.loudnessCurve
        return curve.points.map(level).enumerated().drop { !$0.element.isFinite }.map {
            let time = Double($0.offset + 1) * curve.secondsPerPoint
            let share = min(time / analysis.range.duration, 1)
            return Point(x: plot.x + share * plot.width, y: y(of: $0.element))
        }
    }

    private func area(under points: [Point]) -> Path {
        let corners = [points.last, points.first].compactMap(\.self)
        return Path(through: points + corners.map { Point(x: $0.x, y: plot.y + plot.height) })
    }

    /// A maximum is labelled above its line and a minimum below. Those of integrated loudness are
    /// labelled on the right, so that they do not run into the others.
    private var limits: [Shape] {
        bounds.flatMap { rule, value, passed -> [Shape] in
            let color = passed ? Chart.good : Chart.bad
            let (share, anchor): (Double, TextAnchor) =
                switch rule.figure {
                case .loudness: (0.995, .right)
                case .shortTermLoudness: (0.005, .left)
                default: (0.5, .center)
                }
            let place = Point(
                x: plot.x + share * plot.width, y: y(of: value) + (rule.bound == .least ? 12 : -4))
            return [
                .rectangles([line(at: y(of: value))], paint: Paint(color)),
                .text(
                    "\(rule.figure.title) \(rule.text(value))", at: place, anchor: anchor,
                    color: color),
            ]
        }
    }

    private var integrated: [Shape] {
        guard let loudness = analysis.loudness else { return [] }
        let dashes = stride(from: plot.x, to: plot.maxX - 6, by: 10).map {
            Rect(x: $0, y: y(of: loudness).rounded() - 1, width: 6, height: 2)
        }
        return [.rectangles(dashes, paint: Paint(Chart.ink))]
    }

    private var caption: [Shape] {
        let loudness = analysis.loudness.map { JSON.number($0, decimals: 2).text + " LUFS" }
        return [
            .text(
                "Integrated (dashes): \(loudness ?? "none")", at: Point(x: plot.x, y: 14),
                color: Chart.ink),
            .text(
                "Short-term (line), momentary (area)", at: Point(x: plot.maxX, y: 14),
                anchor: .right, color: .played),
        ]
    }

    private func y(of level: Double) -> Double {
        plot.y + (1 - levels.share(of: level)) * plot.height
    }

    private func line(at y: Double) -> Rect {
        Rect(x: plot.x, y: y.rounded(.down), width: plot.width, height: 1)
    }
}
