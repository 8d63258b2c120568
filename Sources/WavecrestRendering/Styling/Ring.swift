private import Glibc

/// The circle of a ring layout. Places on it are turns, from 0 to 1, clockwise from the top.
struct Ring {
    let centre: Point
    let inner: Double
    let outer: Double

    init(in size: Size, innerRadius: Double) {
        centre = Point(x: size.width / 2, y: size.height / 2)
        outer = min(size.width, size.height) / 2
        inner = outer * innerRadius
    }

    func point(at turn: Double, radius: Double) -> Point {
        Point(
            x: centre.x + radius * sin(2 * .pi * turn), y: centre.y - radius * cos(2 * .pi * turn))
    }

    func ray(at turn: Double, from: Double, to: Double) -> [Point] {
        [point(at: turn, radius: from), point(at: turn, radius: to)]
    }

    /// The part of the ring between two turns.
    func sector(from: Double, to: Double) -> Path {
        var path = Path()
        addArc(to: &path, from: from, to: to, radius: outer)
        addArc(to: &path, from: to, to: from, radius: inner)
        path.close()
        return path
    }

    /// In curves of at most an eighth of a turn.
    func addArc(to path: inout Path, from: Double, to: Double, radius: Double) {
        let count = (abs(to - from) * 8).rounded(.up).asCount
        let step = (to - from) / Double(count)
        let reach = 4 / 3 * tan(.pi * step / 2) * radius
        func control(at turn: Double, along reach: Double) -> Point {
            let origin = point(at: turn, radius: radius)
            let angle = 2 * Double.pi * turn
            return Point(x: origin.x + reach * cos(angle), y: origin.y + reach * sin(angle))
        }
        path.addLine(to: point(at: from, radius: radius))
        for index in 0..<count {
            let start = from + Double(index) * step
            path.addCurve(
                to: point(at: start + step, radius: radius),
                control1: control(at: start, along: reach),
                control2: control(at: start + step, along: -reach))
        }
    }
}
