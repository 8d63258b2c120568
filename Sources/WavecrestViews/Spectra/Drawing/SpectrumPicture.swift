import WavecrestRendering
import WavecrestSignal

/// A spectrum as bars, or as a filled line for raw bins.
struct SpectrumPicture: Sendable {
    static let smallestWithAxis = Size(width: 120, height: 48)

    let size: Size
    let levels: DecibelRange
    let color: Paint
    /// The colour of the axes; nil for none.
    let ink: Color?
    let isLine: Bool

    func shapes(of decibels: [Double], in bands: FrequencyBands) -> [Shape] {
        guard let ink else { return [shape(of: decibels, in: Rect(size))] }
        let height = size.height - Axis.height
        let levelTicks = Tick.decibels(in: levels, length: height)
        let left = Axis.width(of: levelTicks)
        let plot = Rect(x: left, y: 0, width: size.width - left, height: height)
        let grid = levelTicks.filter { $0.place > 0 }.map {
            Rect(x: left, y: ((1 - $0.place) * height).rounded(.down), width: plot.width, height: 1)
        }
        return [.rectangles(grid, paint: Paint(ink.opacity(0.2))), shape(of: decibels, in: plot)]
            + Axis.vertical(levelTicks, beside: plot, color: ink)
            + Axis.horizontal(
                Tick.frequencies(of: bands, length: plot.width, spacing: 58), below: plot,
                color: ink)
    }

    private func shape(of decibels: [Double], in plot: Rect) -> Shape {
        let shares = decibels.map(levels.share)
        // Bars under a point wide would blur into a pale band, and hide their peaks.
        guard !isLine, Double(shares.count) <= plot.width else { return line(of: shares, in: plot) }
        let spacing = min(2, (plot.width / Double(shares.count) / 2).rounded(.down))
        let bars = BarRow.filling(plot.width, count: shares.count, spacing: spacing)
            .rising(shares, height: plot.height)
            .map { Rect(x: plot.x + $0.x, y: $0.y, width: $0.width, height: $0.height) }
        return .rectangles(bars, cornerRadius: 1.5, paint: color)
    }

    /// Through the highest of the values in each point of width, so that no tone is lost.
    private func line(of shares: [Double], in plot: Rect) -> Shape {
        let count = max(min(shares.count, Int(plot.width)), 2)
        let tops = (0..<count).map {
            shares[shares.indices.part($0, of: count)].reduce(1 / plot.height, max)
        }
        return .fill(Path(under: tops, in: plot), paint: color)
    }
}

extension Range<Int> {
    /// One of `parts` nearly equal parts. None is empty, so they repeat if there are too many.
    func part(_ index: Int, of parts: Int) -> Range<Int> {
        guard parts <= count else {
            let middle = lowerBound + (2 * index + 1) * count / (2 * parts)
            return middle..<middle + 1
        }
        return lowerBound + index * count / parts..<lowerBound + (index + 1) * count / parts
    }
}
