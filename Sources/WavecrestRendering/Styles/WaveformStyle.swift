/// A way of drawing levels.
///
/// A style draws one lane. `WaveformPicture` does the rest for every style alike: it stacks
/// channels, mirrors, applies the movement, and adds markers, the selection and the axis.
public protocol WaveformStyle: Sendable {
    /// What the `style` option calls it.
    var name: String { get }

    /// Where time runs, which is where markers go. The default is `.linear`.
    var layout: StyleLayout { get }

    /// How many levels it wants for a canvas. The default is one for each point of width.
    func levelCount(for size: Size) -> Int

    /// Draws a lane, which may hold any number of levels, or none.
    func scene(for context: StyleContext) -> Scene
}

extension WaveformStyle {
    /// Time runs from left to right.
    public var layout: StyleLayout { .linear }

    /// One level for each point of width.
    public func levelCount(for size: Size) -> Int { size.width.asCount }
}

/// The path that time takes across a style's canvas.
public struct StyleLayout: Hashable, Sendable {
    let innerRadius: Double?

    /// From the left edge to the right.
    public static let linear = StyleLayout(innerRadius: nil)

    /// Clockwise from the top, round the largest centred circle. Its hole is a share of its radius.
    public static func ring(innerRadius: Double) -> StyleLayout {
        StyleLayout(innerRadius: innerRadius.clamped(0, 1))
    }

    package var isLinear: Bool { innerRadius == nil }
}
