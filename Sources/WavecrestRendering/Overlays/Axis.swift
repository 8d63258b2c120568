/// Rulers beside a plot. Labels stay within the plot's extent, and one that would print over its
/// neighbour is left out.
package enum Axis {
    /// The room that a horizontal axis needs below its plot.
    package static let height = 20.0
    /// Below this, an axis would leave no room for a waveform.
    package static let leastCanvasHeight = 32.0

    /// The room that a vertical axis needs beside its plot.
    package static func width(of ticks: [Tick]) -> Double {
        ((ticks.map { Text.width(of: $0.label) }.max() ?? 0) + 8).rounded(.up)
    }

    package static func horizontal(_ ticks: [Tick], below plot: Rect, color: Color) -> [Shape] {
        var marks = [Rect(x: plot.x, y: plot.maxY + 2, width: plot.width, height: 1)]
        var labels: [Shape] = []
        var free = plot.x
        for tick in ticks.sorted(by: { $0.place < $1.place }) {
            let x = (plot.x + tick.place * plot.width).rounded(.down).clamped(plot.x, plot.maxX - 1)
            marks.append(Rect(x: x, y: plot.maxY + 3, width: 1, height: tick.label.isEmpty ? 2 : 5))
            let width = Text.width(of: tick.label)
            let left = (x + 0.5 - width / 2).clamped(plot.x, plot.maxX - width)
            guard width > 0, left >= free, width <= plot.width else { continue }
            free = left + width + 6
            let point = Point(x: left + width / 2, y: plot.maxY + 17)
            labels.append(.text(tick.label, at: point, anchor: .center, color: color))
        }
        return [.rectangles(marks, paint: Paint(color.opacity(0.6)))] + labels
    }

    /// To the left of the plot, or else to its right.
    package static func vertical(
        _ ticks: [Tick], beside plot: Rect, onRight: Bool = false, color: Color
    ) -> [Shape] {
        var marks: [Rect] = []
        var labels: [Shape] = []
        var free = Double.infinity
        for tick in ticks.sorted(by: { $0.place < $1.place }) {
            let y = (plot.maxY - tick.place * plot.height).rounded(.down).clamped(
                plot.y, plot.maxY - 1)
            let length = tick.label.isEmpty ? 2.0 : 4
            marks.append(
                Rect(x: onRight ? plot.maxX : plot.x - length, y: y, width: length, height: 1))
            let baseline = (y + 4).clamped(plot.y + 8, plot.maxY)
            guard !tick.label.isEmpty, baseline <= free, plot.height >= 8 else { continue }
            free = baseline - 12
            let point = Point(x: onRight ? plot.maxX + 6 : plot.x - 6, y: baseline)
            labels.append(
                .text(tick.label, at: point, anchor: onRight ? .left : .right, color: color))
        }
        return [.rectangles(marks, paint: Paint(color.opacity(0.6)))] + labels
    }
}
