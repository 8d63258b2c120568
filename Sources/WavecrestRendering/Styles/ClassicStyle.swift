/// An editor's view: the lowest to the highest sample in every pixel column, with the RMS inside.
///
/// Given fewer levels than columns, it draws lines through them, as when zoomed to samples.
public struct ClassicStyle: WaveformStyle {
    /// Columns to a point. Set it to the scale of the PNG, to get one column for each pixel.
    public var pixelRatio = 1.0

    public var name: String { "classic" }

    public var options: [StyleOption<Self>] { [] }

    public var needs: StyleNeeds { StyleNeeds(levels: .extremes) }

    public mutating func adapt(to conditions: StyleConditions) {
        pixelRatio = conditions.pixelRatio
    }

    public func levelCount(for size: Size) -> Int { (size.width * pixelRatio).rounded().asCount }

    public func scene(for context: StyleContext) -> Scene {
        let count = context.lane.maxima.count
        guard count > 0 else { return Scene(size: context.size) }
        let shapes = count < levelCount(for: context.size) ? lines(context) : columns(context)
        return Scene(size: context.size, shapes: shapes)
    }

    private func columns(_ context: StyleContext) -> [Shape] {
        let lane = context.lane
        let size = context.size
        let rows = max(1, (size.height * pixelRatio).rounded())
        let count = Double(lane.maxima.count)
        let pixel = size.height / rows
        func column(_ index: Int, from low: Double, to high: Double) -> Rect {
            let top = ((1 - high) / 2 * rows).rounded().clamped(0, rows - 1)
            let bottom = ((1 - low) / 2 * rows).rounded().clamped(top + 1, rows)
            return Rect(
                x: Double(index) * size.width / count, y: top * pixel, width: size.width / count,
                height: (bottom - top) * pixel)
        }
        var outer: [Rect] = []
        var inner: [Rect] = []
        for index in lane.maxima.indices {
            // Stretch each column to touch the one before it, or a steep signal would show gaps.
            let low = min(lane.minima[index], lane.maxima[max(0, index - 1)])
            let high = max(lane.maxima[index], lane.minima[max(0, index - 1)])
            outer.append(column(index, from: low, to: high))
            // A column that does not cross zero holds less than a cycle, so its RMS means little.
            // Such a column is drawn solid.
            let rms = low < 0 && high > 0 ? lane.rms[index] : 1
            inner.append(column(index, from: max(low, -rms), to: min(high, rms)))
        }
        return [
            .fill(Path(outlining: outer), paint: context.progressPaint.opacity(0.55)),
            .fill(Path(outlining: inner), paint: context.progressPaint),
        ]
    }

    /// With channels merged, the highest and the lowest samples are two lines.
    private func lines(_ context: StyleContext) -> [Shape] {
        let lane = context.lane
        let size = context.size
        let paint = context.progressPaint
        let pitch = size.width / Double(lane.maxima.count)
        let margin = min(pitch >= 8 ? 2.5 : 0.75, pitch / 2, size.height / 2)
        func points(_ values: [Double]) -> [Point] {
            values.enumerated().map { index, value in
                Point(
                    x: (Double(index) + 0.5) * pitch,
                    y: margin + (1 - value) * (size.height / 2 - margin))
            }
        }
        let highs = points(lane.maxima)
        let lows = points(lane.minima)
        let traces = highs == lows ? [highs] : [highs, lows]
        var shapes: [Shape] = []
        if traces.count > 1 {
            shapes.append(.fill(Path(through: highs + lows.reversed()), paint: paint.opacity(0.3)))
        }
        shapes += traces.map {
            .stroke(Path(through: $0), width: min(1.5, 2 * margin), paint: paint)
        }
        if pitch >= 8 {
            let dots = traces.joined().map { Rect(around: $0, radius: margin) }
            shapes.append(.rectangles(dots, cornerRadius: margin, paint: paint))
        }
        return shapes
    }
}

extension WaveformStyle where Self == ClassicStyle {
    /// An editor's view.
    public static var classic: ClassicStyle { ClassicStyle() }
}
