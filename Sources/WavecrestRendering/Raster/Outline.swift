private import Glibc

typealias Vector = SIMD2<Double>

/// The straight edges round an area, in pixels, for `Coverage` to fill.
struct Outline {
    struct Edge {
        var top: Vector
        var bottom: Vector
        /// 1 if it was drawn downwards, else −1.
        var winding: Int32
    }

    private(set) var edges: [Edge] = []
    /// How far a straight edge may stray from the curve that it stands for, in points.
    let tolerance: Double
    private let scale: Vector
    private let width: Double
    private var first: Vector?
    private var pen = Vector.zero

    /// For a canvas of `width` pixels, with `scale` pixels to a point.
    init(scale: Vector, width: Int) {
        self.scale = scale
        self.width = Double(width)
        tolerance = 0.03 / scale.max()
    }

    /// The top left and the bottom right of all edges.
    var bounds: (least: Vector, most: Vector) {
        var left = width
        var right = 0.0
        var top = Double.infinity
        var bottom = -Double.infinity
        for edge in edges {
            left = min(left, edge.top.x, edge.bottom.x)
            right = max(right, edge.top.x, edge.bottom.x)
            top = min(top, edge.top.y)
            bottom = max(bottom, edge.bottom.y)
        }
        return edges.isEmpty ? (.zero, .zero) : (Vector(left, top), Vector(right, bottom))
    }

    /// Adds a corner, in points, to the current polygon, or starts one.
    mutating func add(_ corner: Vector) {
        let point = corner * scale
        if first == nil { first = point } else { addEdge(from: pen, to: point) }
        pen = point
    }

    mutating func close() {
        if let first { addEdge(from: pen, to: first) }
        first = nil
    }

    /// Clockwise by `angle`, from `centre + spoke`.
    mutating func addArc(around centre: Vector, from spoke: Vector, angle: Double) {
        let steps = (angle * (spoke.length / tolerance / 8).squareRoot()).rounded(.up).clamped(
            1, 256)
        let cosine = cos(angle / steps)
        let sine = sin(angle / steps)
        var spoke = spoke
        for _ in 0...Int(steps) {
            add(centre + spoke)
            spoke = Vector(spoke.x * cosine - spoke.y * sine, spoke.x * sine + spoke.y * cosine)
        }
    }

    mutating func add(_ rect: Rect, cornerRadius: Double) {
        let radius = rect.fitting(cornerRadius: cornerRadius).drawable
        let left = rect.x.drawable + radius
        let top = rect.y.drawable + radius
        let right = rect.maxX.drawable - radius
        let bottom = rect.maxY.drawable - radius
        addArc(around: Vector(right, top), from: Vector(0, -radius), angle: .pi / 2)
        addArc(around: Vector(right, bottom), from: Vector(radius, 0), angle: .pi / 2)
        addArc(around: Vector(left, bottom), from: Vector(0, radius), angle: .pi / 2)
        addArc(around: Vector(left, top), from: Vector(-radius, 0), angle: .pi / 2)
        close()
    }

    mutating func add(insideOf path: Path) {
        for line in path.polylines(tolerance: tolerance) {
            for corner in line { add(corner) }
            close()
        }
    }

    /// A part of an edge that lies left or right of the canvas is moved onto that border. Dropping it
    /// would change which pixels count as inside.
    private mutating func addEdge(from start: Vector, to end: Vector) {
        guard start.y != end.y else { return }
        let left = min(start.x, end.x)
        let right = max(start.x, end.x)
        if let side = left < 0 && right > 0 ? 0 : left < width && right > width ? width : nil {
            let y = start.y + (end.y - start.y) * (side - start.x) / (end.x - start.x)
            addEdge(from: start, to: Vector(side, y))
            return addEdge(from: Vector(side, y), to: end)
        }
        let from = Vector(start.x.clamped(0, width), start.y)
        let to = Vector(end.x.clamped(0, width), end.y)
        edges.append(
            from.y < to.y
                ? Edge(top: from, bottom: to, winding: 1) : Edge(top: to, bottom: from, winding: -1)
        )
    }
}

extension Vector {
    var length: Double { (x * x + y * y).squareRoot() }
}
