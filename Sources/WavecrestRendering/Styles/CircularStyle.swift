/// Rays round a circle, clockwise from the top.
public struct CircularStyle: WaveformStyle {
    /// The number of rays. If nil, 64, or fewer on a small canvas.
    public var count: Int?
    /// The radius of the hole in the middle, as a fraction of the circle's radius.
    public var innerRadius = 0.45
    /// The width of a ray in points. If nil, 3, or less where the rays would touch.
    public var barWidth: Double?

    public var name: String { "circular" }

    public var options: [StyleOption<Self>] {
        [
            .count(\.count, usually: 64),
            .number(
                "barWidth", \.barWidth, in: 0.5...1000, usually: 3, slider: 1...12,
                "The width of a bar in points."),
            .number(
                "innerRadius", \.innerRadius, in: 0...1, slider: 0.1...0.9,
                "The radius of the hole, as a fraction of the circle's."),
        ]
    }

    public var layout: StyleLayout { .ring(innerRadius: innerRadius) }

    public func levelCount(for size: Size) -> Int {
        count ?? BarRow.defaultCount(64, in: circumference(in: size))
    }

    public func scene(for context: StyleContext) -> Scene {
        let ring = Ring(in: context.size, innerRadius: innerRadius.clamped(0, 1))
        let amplitudes = context.lane.amplitudes
        let count = Double(max(1, amplitudes.count))
        let wanted = barWidth ?? min(3, circumference(in: context.size) / count / 2)
        let width = min(wanted, ring.outer / 2, 2 * .pi * ring.outer / count)
        let tip = ring.outer - width / 2
        let root = ring.inner.clamped(0, tip - 2)
        let rays = amplitudes.enumerated().map { index, amplitude in
            let length = max(2, amplitude * (tip - root))
            return ring.ray(at: Double(index) / count, from: root, to: min(tip, root + length))
        }
        let shapes = context.split(rays).map { rays, paint in
            var path = Path()
            for ray in rays {
                path.move(to: ray[0])
                path.addLine(to: ray[1])
            }
            return Shape.stroke(path, width: width, paint: paint.vertical)
        }
        return Scene(size: context.size, shapes: shapes)
    }

    /// The length that the rays have to share, which is the edge of the hole. A hole below the
    /// default size counts as the default, since there the rays are meant to meet.
    private func circumference(in size: Size) -> Double {
        .pi * min(size.width, size.height) * max(0.45, innerRadius)
    }
}

extension WaveformStyle where Self == CircularStyle {
    /// Rays round a circle.
    public static var circular: CircularStyle { CircularStyle() }
}
