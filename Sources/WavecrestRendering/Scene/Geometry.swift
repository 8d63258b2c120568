/// A place on the canvas, in points from its top left corner.
public struct Point: Hashable, Sendable {
    /// Rightwards.
    public var x: Double
    /// Downwards.
    public var y: Double

    /// The place `x` to the right of the corner, and `y` below it.
    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }
}

/// A width and a height, in points.
public struct Size: Hashable, Sendable {
    /// From left to right.
    public var width: Double
    /// From top to bottom.
    public var height: Double

    /// A size in points, which a PNG's `scale` turns into pixels.
    public init(width: Double, height: Double) {
        self.width = width
        self.height = height
    }
}

/// An upright rectangle, given by its top left corner and its size.
public struct Rect: Hashable, Sendable {
    /// The left edge.
    public var x: Double
    /// The top edge.
    public var y: Double
    /// Rightwards from `x`.
    public var width: Double
    /// Downwards from `y`.
    public var height: Double

    /// One whose width or height is not above 0 is not drawn.
    public init(x: Double, y: Double, width: Double, height: Double) {
        self.x = x
        self.y = y
        self.width = width
        self.height = height
    }

    /// The whole of a canvas.
    public init(_ size: Size) { self.init(x: 0, y: 0, width: size.width, height: size.height) }

    init(around centre: Point, radius: Double) {
        self.init(x: centre.x - radius, y: centre.y - radius, width: 2 * radius, height: 2 * radius)
    }

    package var maxX: Double { x + width }
    package var maxY: Double { y + height }

    func overlaps(_ other: Rect) -> Bool {
        x < other.maxX && other.x < maxX && y < other.maxY && other.y < maxY
    }

    /// Moved the least distance that brings it onto a canvas, and cut to it if it is larger.
    func kept(on size: Size) -> Rect {
        let width = min(width, size.width)
        let height = min(height, size.height)
        return Rect(
            x: x.clamped(0, size.width - width), y: y.clamped(0, size.height - height),
            width: width, height: height)
    }
}

extension Double {
    /// The nearest value between two bounds. NaN, and bounds that cross, give the lower one.
    func clamped(_ lower: Double, _ upper: Double) -> Double {
        self > lower ? Swift.max(lower, Swift.min(self, upper)) : lower
    }

    /// Rounded down to a count of at least 1, whatever the value.
    var asCount: Int { Int(clamped(1, 1e6)) }

    /// Within what the back ends can draw, even if a style computed NaN or infinity.
    var drawable: Double { isNaN ? 0 : clamped(-1e6, 1e6) }
}
