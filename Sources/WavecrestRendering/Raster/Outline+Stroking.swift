private import Glibc

extension Outline {
    /// Adds the outline of a stroke, by going out along one side of the path and back along the
    /// other. A round end then needs no code of its own: it is a join that turns by 180°.
    mutating func add(strokeOf path: Path, width: Double) {
        let radius = width.drawable / 2
        guard radius > 0 else { return }
        for line in path.polylines(tolerance: tolerance) where line.count > 1 {
            var points = [line[0]]
            for point in line where (point - points[points.count - 1]).length > 1e-6 {
                points.append(point)
            }
            if points.count == 1 {
                addArc(around: points[0], from: Vector(radius, 0), angle: 2 * .pi)
            } else {
                let tour = [points[1]] + points + points.reversed().dropFirst()
                for index in 1..<tour.count - 1 {
                    addJoin(from: tour[index - 1], at: tour[index], to: tour[index + 1], radius)
                }
            }
            close()
        }
    }

    private mutating func addJoin(
        from before: Vector, at corner: Vector, to after: Vector, _ radius: Double
    ) {
        let lengths = ((corner - before).length, (after - corner).length)
        let arriving = (corner - before) / lengths.0
        let leaving = (after - corner) / lengths.1
        let sides = (
            Vector(arriving.y, -arriving.x) * radius, Vector(leaving.y, -leaving.x) * radius
        )
        let sine = before == after ? 0 : arriving.x * leaving.y - arriving.y * leaving.x
        let cosine = (arriving * leaving).sum()
        if sine >= 0 {
            addArc(around: corner, from: sides.0, angle: atan2(abs(sine), cosine))
        } else if -sine * radius < (1 + cosine) * min(lengths.0, lengths.1) / 2 {
            // On the inside of a bend, the two sides cross.
            add(corner + (sides.0 + sides.1) / (1 + cosine))
        } else {
            // The segments are too short for their sides to cross. Going through the corner itself
            // avoids a hole there.
            add(corner + sides.0)
            add(corner)
            add(corner + sides.1)
        }
    }
}
