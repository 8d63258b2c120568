/// As many capsules as fit, as in a voice message. The colour changes exactly at the playhead.
public struct ScrubberStyle: WaveformStyle {
    /// The width of a capsule, and its least height.
    public var barWidth = 3.0
    /// The gap between two capsules.
    public var spacing = 2.0

    public var name: String { "scrubber" }

    public func levelCount(for size: Size) -> Int {
        min(2000, BarRow.fittingCount(barWidth: barWidth, spacing: spacing, in: size.width))
    }

    public func scene(for context: StyleContext) -> Scene {
        let (size, amplitudes) = (context.size, context.lane.amplitudes)
        let row = BarRow.packing(
            size.width, count: amplitudes.count, barWidth: barWidth, spacing: spacing)
        let rects = row.mirrored(amplitudes, height: size.height, atLeast: row.barWidth)
        return Scene(
            size: size,
            shapes: [
                .rectangles(rects, cornerRadius: row.barWidth / 2, paint: context.progressPaint)
            ])
    }
}

extension WaveformStyle where Self == ScrubberStyle {
    /// As many capsules as fit.
    public static var scrubber: ScrubberStyle { ScrubberStyle() }
}
