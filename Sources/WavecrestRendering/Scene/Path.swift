/// An outline of lines and curves.
///
///     var triangle = Path(through: [Point(x: 0, y: 9), Point(x: 5, y: 0), Point(x: 9, y: 9)])
///     triangle.close()
public struct Path: Hashable, Sendable {
    enum Step: Hashable {
        case move(Point)
        case line(Point)
        case curve(Point, Point, Point)
        case close
    }

    private(set) var steps: [Step] = []

    /// An empty path.
    public init() {}

    /// Straight lines from each point to the next.
    public init(through points: some Sequence<Point>) {
        for point in points { addLine(to: point) }
    }

    /// Starts a new part of the outline.
    public mutating func move(to point: Point) { steps.append(.move(point)) }

    /// Adds a straight line, or starts an empty path there.
    public mutating func addLine(to point: Point) {
        steps.append(steps.isEmpty ? .move(point) : .line(point))
    }

    /// Adds a cubic Bézier curve.
    public mutating func addCurve(to end: Point, control1: Point, control2: Point) {
        if steps.isEmpty { move(to: control1) }
        steps.append(.curve(control1, control2, end))
    }

    /// Joins the current part to its start.
    public mutating func close() {
        if !steps.isEmpty { steps.append(.close) }
    }

    func mapped(_ transform: (Point) -> Point) -> Path {
        var path = Path()
        path.steps = steps.map { step in
            switch step {
            case .move(let point): .move(transform(point))
            case .line(let point): .line(transform(point))
            case .curve(let first, let second, let end):
                .curve(transform(first), transform(second), transform(end))
            case .close: .close
            }
        }
        return path
    }
}
