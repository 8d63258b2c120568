/// The path that time takes across a style's canvas.
public struct StyleLayout: Hashable, Sendable {
    /// Nil for a linear layout.
    package let innerRadius: Double?

    /// From the left edge to the right.
    public static let linear = StyleLayout(innerRadius: nil)

    /// Clockwise from the top, round the largest circle that fits. `innerRadius` is the radius of
    /// the hole in the middle, as a fraction of the circle's radius.
    public static func ring(innerRadius: Double) -> StyleLayout {
        StyleLayout(innerRadius: innerRadius.clamped(0, 1))
    }

    package var isLinear: Bool { innerRadius == nil }
}
