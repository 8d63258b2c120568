/// Capsules that shrink to dots in silence.
public struct DotsStyle: WaveformStyle {
    /// The number of dots. If nil, 60, or as many as fit on a narrow canvas.
    public var count: Int?
    /// The width of a capsule.
    public var dotSize = 4.0
    /// The least gap between two capsules.
    public var spacing = 4.0

    public var name: String { "dots" }

    public var options: [StyleOption<Self>] {
        [
            .count(\.count, usually: 60),
            .number(
                "dotSize", \.dotSize, in: 0.5...1000, slider: 1...12,
                "The width of a dot in points."),
            .number("spacing", \.spacing, in: 0...1000, slider: 0...12, "Points between bars."),
        ]
    }

    public func levelCount(for size: Size) -> Int {
        count
            ?? min(
                BarRow.defaultCount(60, in: size.width), (size.width / (dotSize + spacing)).asCount)
    }

    public func scene(for context: StyleContext) -> Scene {
        let size = context.size
        let amplitudes = context.lane.amplitudes
        let row = BarRow.cells(
            size.width, count: amplitudes.count, barWidth: dotSize, spacing: spacing)
        let rects = row.mirrored(amplitudes, height: size.height, atLeast: row.barWidth)
        return Scene(size: size, shapes: context.bars(rects, cornerRadius: row.barWidth / 2))
    }
}

extension WaveformStyle where Self == DotsStyle {
    /// Capsules that shrink to dots in silence.
    public static var dots: DotsStyle { DotsStyle() }
}
