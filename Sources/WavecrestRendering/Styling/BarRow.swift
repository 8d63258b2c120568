/// Where equal bars stand across a canvas.
package struct BarRow: Equatable {
    /// The left edge of the first bar.
    var start: Double
    /// From one bar's left edge to the next's.
    var pitch: Double
    var barWidth: Double

    /// A style's default `count`, lowered if that would leave a bar less than 3 points of `length`.
    static func defaultCount(_ count: Int, in length: Double) -> Int {
        min(count, (length / 3).asCount)
    }

    /// How many bars of a width fit with a spacing between them.
    static func fittingCount(barWidth: Double, spacing: Double, in width: Double) -> Int {
        ((width + spacing) / (barWidth + spacing)).asCount
    }

    /// Bars that fill a width. If they would be under 1 wide, the spacing shrinks first.
    package static func filling(_ width: Double, count: Int, spacing: Double) -> BarRow {
        let n = Double(max(1, count))
        let gap = n > 1 ? spacing.clamped(0, (width - n) / (n - 1)) : 0
        let pitch = (width + gap) / n
        let exact = BarRow(start: 0, pitch: pitch, barWidth: pitch - gap)
        let whole = pitch.rounded(.down)
        guard whole - gap >= 1 else { return exact }
        return crisp(in: width, count: count, pitch: whole, barWidth: whole - gap) ?? exact
    }

    /// Bars of a given width, whose gaps take up the rest.
    static func spreading(_ width: Double, count: Int, barWidth: Double) -> BarRow {
        let n = Double(max(1, count))
        let bar = min(barWidth, width / n)
        guard n > 1 else { return centred(in: width, count: 1, pitch: bar, barWidth: bar) }
        let pitch = (width - bar) / (n - 1)
        let exact = BarRow(start: 0, pitch: pitch, barWidth: bar)
        let whole = pitch.rounded(.down)
        guard whole >= bar else { return exact }
        return crisp(in: width, count: count, pitch: whole, barWidth: bar) ?? exact
    }

    /// Bars of a given width and spacing, centred. If `count` is not the number that fits, they are
    /// spread across the width instead.
    static func packing(_ width: Double, count: Int, barWidth: Double, spacing: Double) -> BarRow {
        guard barWidth <= width,
            count == fittingCount(barWidth: barWidth, spacing: spacing, in: width)
        else {
            return spreading(width, count: count, barWidth: barWidth)
        }
        return centred(in: width, count: count, pitch: barWidth + spacing, barWidth: barWidth)
    }

    /// One bar in the middle of each equal cell, narrowed to keep the spacing, but not below 1.
    static func cells(_ width: Double, count: Int, barWidth: Double, spacing: Double) -> BarRow {
        let pitch = width / Double(max(1, count))
        let bar = min(barWidth, pitch, max(1, pitch - spacing))
        let margin = (pitch - bar) / 2
        let isWhole = pitch == pitch.rounded()
        return BarRow(start: isWhole ? margin.rounded(.down) : margin, pitch: pitch, barWidth: bar)
    }

    /// Bars that stand on the bottom edge, a whole number of points high.
    package func rising(_ amplitudes: [Double], height: Double, atLeast minimum: Double = 2)
        -> [Rect]
    {
        amplitudes.enumerated().map { index, amplitude in
            let bar = min(height, max(minimum, (amplitude * height).rounded()))
            return Rect(
                x: start + Double(index) * pitch, y: height - bar, width: barWidth, height: bar)
        }
    }

    /// Bars centred on the midline, a whole number of points from the top and the bottom.
    func mirrored(_ amplitudes: [Double], height: Double, atLeast minimum: Double = 2)
        -> [Rect]
    {
        amplitudes.enumerated().map { index, amplitude in
            let margin = ((1 - amplitude) * height / 2).rounded()
            let bar = min(height, max(minimum, height - 2 * margin))
            return Rect(
                x: start + Double(index) * pitch, y: (height - bar) / 2, width: barWidth,
                height: bar)
        }
    }

    private static func centred(in width: Double, count: Int, pitch: Double, barWidth: Double)
        -> BarRow
    {
        let slack = width - Double(count - 1) * pitch - barWidth
        return BarRow(start: max(0, (slack / 2).rounded(.down)), pitch: pitch, barWidth: barWidth)
    }

    /// A row whose pitch is a whole number, which gives every bar the same crisp edges. Nil if that
    /// would leave a margin that shows: more than about one gap, and more than 1 % of the width.
    private static func crisp(in width: Double, count: Int, pitch: Double, barWidth: Double)
        -> BarRow?
    {
        let slack = width - Double(count - 1) * pitch - barWidth
        guard slack <= max(pitch - barWidth + 2, width / 100) else { return nil }
        return centred(in: width, count: count, pitch: pitch, barWidth: barWidth)
    }
}
