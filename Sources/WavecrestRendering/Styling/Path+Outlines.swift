extension Path {
    /// The outline of columns that stand side by side, in order.
    init(outlining columns: [Rect]) {
        self.init()
        func addEdge(
            of columns: [Rect], y: (Rect) -> Double, from: (Rect) -> Double, to: (Rect) -> Double
        ) {
            for (index, column) in columns.enumerated() {
                let height = y(column)
                if index == 0 || y(columns[index - 1]) != height {
                    addLine(
                        to: Point(x: index == 0 ? from(column) : to(columns[index - 1]), y: height))
                }
                if index == columns.count - 1 || y(columns[index + 1]) != height {
                    addLine(to: Point(x: to(column), y: height))
                }
            }
        }
        addEdge(of: columns, y: \.y, from: \.x, to: \.maxX)
        addEdge(of: columns.reversed(), y: \.maxY, from: \.maxX, to: \.x)
        close()
    }

    /// The area under a line through amplitudes from 0 to 1, spread from edge to edge.
    package init(under amplitudes: [Double], in rect: Rect) {
        let step = rect.width / Double(max(1, amplitudes.count - 1))
        let tops = amplitudes.enumerated().map {
            Point(x: rect.x + Double($0) * step, y: rect.maxY - $1.clamped(0, 1) * rect.height)
        }
        self.init(
            through: [Point(x: rect.x, y: rect.maxY)] + tops + [Point(x: rect.maxX, y: rect.maxY)])
        close()
    }

    /// A curve through one y at the centre of each equal cell, which runs level to both ends.
    ///
    /// Its slope at a point is the harmonic mean of the slopes on either side, and 0 at a peak, so
    /// it never overshoots.
    mutating func addSmoothCurve(through ys: [Double], from start: Double, to end: Double) {
        guard let first = ys.first, let last = ys.last else { return }
        let cell = (end - start) / Double(ys.count)
        func x(_ place: Double) -> Double { start + (place + 0.5) * cell }
        func slope(_ index: Int) -> Double {
            guard index > 0, index < ys.count - 1 else { return 0 }
            let before = ys[index] - ys[index - 1]
            let after = ys[index + 1] - ys[index]
            return before * after > 0 ? 2 * before * after / (before + after) : 0
        }
        addLine(to: Point(x: start, y: first))
        addLine(to: Point(x: x(0), y: first))
        for index in ys.indices.dropFirst() {
            let place = Double(index)
            addCurve(
                to: Point(x: x(place), y: ys[index]),
                control1: Point(x: x(place - 2 / 3), y: ys[index - 1] + slope(index - 1) / 3),
                control2: Point(x: x(place - 1 / 3), y: ys[index] - slope(index) / 3))
        }
        addLine(to: Point(x: end, y: last))
    }
}
