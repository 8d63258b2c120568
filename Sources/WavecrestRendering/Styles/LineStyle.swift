/// A smooth, filled curve, mirrored about the midline.
public struct LineStyle: WaveformStyle {
    /// The number of points that the curve passes through. If nil, 200, or fewer on a narrow canvas.
    public var count: Int?
    /// Its height in silence, in points.
    public var thickness = 2.0

    public var name: String { "line" }

    public var options: [StyleOption<Self>] {
        [
            .count(\.count, usually: 200),
            .number(
                "thickness", \.thickness, in: 0.1...1000, slider: 0.5...12,
                "The height of a line in silence, in points."),
        ]
    }

    public var needs: StyleNeeds { StyleNeeds(interpolates: count == nil) }

    public func levelCount(for size: Size) -> Int {
        count ?? BarRow.defaultCount(200, in: size.width)
    }

    public func scene(for context: StyleContext) -> Scene {
        let size = context.size
        let amplitudes = context.lane.amplitudes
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
