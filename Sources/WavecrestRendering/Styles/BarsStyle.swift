/// Equal bars that fill the width: `bars`, `mirroredBars` and `dancingBars`.
public struct BarsStyle: WaveformStyle {
    fileprivate enum Kind: String { case bars, mirroredBars, dancingBars }

    fileprivate let kind: Kind
    /// Without it, as many as fit if there is a `barWidth`, else the usual number or what fits.
    public var count: Int?
    /// Without it, the bars take up what the spacing leaves.
    public var barWidth: Double?
    /// Without it, 2, or 3 for dancing bars, but never wider than a bar.
    public var spacing: Double?
    /// Lowered to what each bar has room for.
    public var cornerRadius: Double

    public var name: String { kind.rawValue }

    private var usualSpacing: Double { kind == .dancingBars ? 3 : 2 }

    public func levelCount(for size: Size) -> Int {
        if let count { return count }
        guard let barWidth else {
            return BarRow.defaultCount(kind == .dancingBars ? 32 : 100, in: size.width)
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

    /// The measured spectrum, or else the level with a fixed wobble for each bar.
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
