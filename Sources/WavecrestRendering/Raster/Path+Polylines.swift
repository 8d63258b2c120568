extension Path {
    /// Each part of the path as straight lines that stray from it by no more than `tolerance`.
    func polylines(tolerance: Double) -> [[Vector]] {
        func vector(_ point: Point) -> Vector { Vector(point.x.drawable, point.y.drawable) }
        // In a path of very many curves, each is too narrow to need many lines.
        let finest = (1e6 / Double(steps.count)).clamped(4, 256).rounded()
        var lines: [[Vector]] = []
        var line: [Vector] = []
        for step in steps {
            switch step {
            case .move(let point):
                lines.append(line)
                line = [vector(point)]
            case .line(let point):
                line.append(vector(point))
            case .curve(let first, let second, let end):
                let a = line[line.count - 1]
                let b = vector(first)
                let c = vector(second)
                let d = vector(end)
                let bend = max((a - b - b + c).length, (b - c - c + d).length)
                let count = (0.75 * bend / tolerance).squareRoot().rounded(.up).clamped(1, finest)
                for index in 1...Int(count) {
                    let t = Double(index) / count
                    let u = 1 - t
                    let ends: Vector = a * (u * u * u) + d * (t * t * t)
                    let controls: Vector = b * u + c * t
                    line.append(ends + controls * (3 * u * t))
                }
            case .close:
                line.append(line[0])
            }
        }
        return lines + [line]
    }
}
