/// Equal bars that fill the width: `bars`, `mirroredBars` and `dancingBars`.
public struct BarsStyle: WaveformStyle {
    fileprivate enum Kind: String { case bars, mirroredBars, dancingBars }

    fileprivate let kind: Kind
    /// The number of bars. If nil, as many as fit at `barWidth`; and if that is nil too, 100 (32
    /// for dancing bars), or fewer on a narrow canvas.
    public var count: Int?
    /// In points. If nil, the bars take up the width that the spacing leaves.
    public var barWidth: Double?
    /// Points between bars. If nil, 2 (3 for dancing bars), but never more than the width of a bar.
    public var spacing: Double?
    /// In points. A bar that is too small for it is rounded as far as it can be.
    public var cornerRadius: Double

    public var name: String { kind.rawValue }

    public var options: [StyleOption<Self>] {
        [
            .count(\.count, usually: usualCount),
            .number(
                "spacing", \.spacing, in: 0...1000, usually: usualSpacing, slider: 0...12,
                "Points between bars."
            )
            .excluded(byBoth: "count", "barWidth", since: "the gaps take up the rest of the width"),
            .number(
                "barWidth", \.barWidth, in: 0.5...1000, usually: nil, slider: 1...12,
                "The width of a bar in points."),
            .number(
                "cornerRadius", \.cornerRadius, in: 0...1000, slider: 0...12,
                "Rounds the corners of the bars."),
        ]
    }

    public var needs: StyleNeeds {
        kind == .dancingBars ? StyleNeeds(levels: .spectrum, followsSound: true) : StyleNeeds()
    }

    private var usualCount: Int { kind == .dancingBars ? 32 : 100 }
    private var usualSpacing: Double { kind == .dancingBars ? 3 : 2 }

    public func levelCount(for size: Size) -> Int {
        if let count { return count }
        guard let barWidth else {
            return BarRow.defaultCount(usualCount, in: size.width)
        }
        return BarRow.fittingCount(
            barWidth: barWidth, spacing: spacing ?? usualSpacing, in: size.width)
    }

    public func scene(for context: StyleContext) -> Scene {
        let amplitudes = kind == .dancingBars ? Self.bands(for: context) : context.lane.amplitudes
        let row = row(of: amplitudes.count, in: context.size.width)
        let height = context.size.height
        let rects =
            kind == .bars
            ? row.rising(amplitudes, height: height)
            : row.mirrored(amplitudes, height: height, atLeast: kind == .dancingBars ? 3 : 2)
        return Scene(size: context.size, shapes: context.bars(rects, cornerRadius: cornerRadius))
    }

    private func row(of bars: Int, in width: Double) -> BarRow {
        guard let barWidth else {
            let half = (width / Double(max(1, bars)) / 2).rounded(.down)
            return .filling(width, count: bars, spacing: spacing ?? min(usualSpacing, half))
        }
        return count == nil
            ? .packing(width, count: bars, barWidth: barWidth, spacing: spacing ?? usualSpacing)
            : .spreading(width, count: bars, barWidth: barWidth)
    }

    /// The measured spectrum. Precomputed data has none, so there each bar shows the level at the
    /// playhead, times a factor of its own that makes the row look like a spectrum.
    private static func bands(for context: StyleContext) -> [Double] {
        context.lane.bands
            ?? context.lane.amplitudes.indices.map {
                context.level * (0.35 + 0.65 * Lane.wobble($0))
            }
    }
}

extension WaveformStyle where Self == BarsStyle {
    /// Bars that rise from the bottom.
    public static var bars: BarsStyle { BarsStyle(kind: .bars, cornerRadius: 1.5) }
    /// Bars centred on the midline.
    public static var mirroredBars: BarsStyle { BarsStyle(kind: .mirroredBars, cornerRadius: 1.5) }
    /// One centred bar for each of the lane's `bands`.
    public static var dancingBars: BarsStyle { BarsStyle(kind: .dancingBars, cornerRadius: 2) }
}
