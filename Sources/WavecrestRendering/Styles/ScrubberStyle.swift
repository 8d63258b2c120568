/// As many capsules as fit, as in a voice message. The colour changes exactly at the playhead.
public struct ScrubberStyle: WaveformStyle {
    /// The width of a capsule, and its least height.
    public var barWidth = 3.0
    /// The gap between two capsules.
    public var spacing = 2.0

    public var name: String { "scrubber" }

    public var options: [StyleOption<Self>] {
        [
            .number(
                "barWidth", \.barWidth, in: 0.5...1000, slider: 1...12,
                "The width of a bar in points."),
            .number("spacing", \.spacing, in: 0...1000, slider: 0...12, "Points between bars."),
        ]
    }

    public var needs: StyleNeeds { StyleNeeds(levels: .averages) }

    public func levelCount(for size: Size) -> Int {
        min(2000, BarRow.fittingCount(barWidth: barWidth, spacing: spacing, in: size.width))
    }

    public func scene(for context: StyleContext) -> Scene {
        let size = context.size
        let amplitudes = context.lane.amplitudes
        let row = BarRow.packing(
            size.width, count: amplitudes.count, barWidth: barWidth, spacing: spacing)
        let rects = row.mirrored(amplitudes, height: size.height, atLeast: row.barWidth)
        let shapes = context.splitExactly(rects).map {
            Shape.rectangles($0.items, cornerRadius: row.barWidth / 2, paint: $0.paint)
        }
        return Scene(size: size, shapes: shapes)
    }
}

extension WaveformStyle where Self == ScrubberStyle {
    /// As many capsules as fit.
    public static var scrubber: ScrubberStyle { ScrubberStyle() }
}
