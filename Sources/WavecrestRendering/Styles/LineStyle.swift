/// A smooth, filled curve, mirrored about the midline.
public struct LineStyle: WaveformStyle {
    /// Without it, 200, or what fits.
    public var count: Int?
    /// Its height in silence.
    public var thickness = 2.0

    public var name: String { "line" }

    public func levelCount(for size: Size) -> Int {
        count ?? BarRow.defaultCount(200, in: size.width)
    }

    public func scene(for context: StyleContext) -> Scene {
        let (size, amplitudes) = (context.size, context.lane.amplitudes)
        let tops = amplitudes.map {
            (size.height - min(size.height, max(thickness, $0 * size.height))) / 2
        }
        var path = Path()
        path.addSmoothCurve(through: tops, from: 0, to: size.width)
        path.addSmoothCurve(
            through: tops.reversed().map { size.height - $0 }, from: size.width, to: 0)
        path.close()
        return Scene(size: size, shapes: [.fill(path, paint: context.progressPaint)])
    }
}

extension WaveformStyle where Self == LineStyle {
    /// A smooth, filled curve.
    public static var line: LineStyle { LineStyle() }
}
