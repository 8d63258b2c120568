/// A way of drawing a waveform, such as bars or a line.
///
/// A style draws one `Lane` of levels. `WaveformPicture` does the rest in the same way for every
/// style: it stacks channels, mirrors, applies the movement, and adds markers, the selection and
/// the axis. Only `name` and `scene(for:)` have no default.
///
///     struct Trace: WaveformStyle {
///         let name = "trace"
///         var pen = 2.0
///
///         var options: [StyleOption<Self>] {
///             [.number("pen", \.pen, in: 0.5...20, "The width of the trace in points.")]
///         }
///
///         func scene(for context: StyleContext) -> Scene {
///             let points = context.lane.amplitudes.enumerated().map { x, amplitude in
///                 Point(x: Double(x), y: (1 - amplitude) * context.size.height)
///             }
///             let line = Shape.stroke(Path(through: points), width: pen, paint: context.color)
///             return Scene(size: context.size, shapes: [line])
///         }
///     }
public protocol WaveformStyle: Sendable {
    /// The value of the `style` option that chooses it, in camelCase.
    var name: String { get }

    /// The properties that a request, a command or the player may set. The default is `[.count]`.
    var options: [StyleOption<Self>] { get }

    /// What has to be measured for it. The default is one amplitude for each bar.
    var needs: StyleNeeds { get }

    /// Where time runs, which is where markers go. The default is `.linear`.
    var layout: StyleLayout { get }

    /// The source of a JavaScript module that draws the style in the player; see docs/styles.md.
    ///
    /// The default is nil, which leaves the player with the script of this name that is compiled
    /// into the program, if there is one.
    var playerScript: String? { get }

    /// Lets the style take note of the picture that is about to be drawn. It may be called more
    /// than once. The default does nothing.
    mutating func adapt(to conditions: StyleConditions)

    /// How many levels it wants for a canvas. The default is one for each point of width.
    func levelCount(for size: Size) -> Int

    /// Draws a lane, which may hold any number of levels, or none.
    func scene(for context: StyleContext) -> Scene
}

extension WaveformStyle {
    /// Only `count`, which replaces `levelCount(for:)`.
    public var options: [StyleOption<Self>] { [.count] }

    /// One amplitude for each bar.
    public var needs: StyleNeeds { StyleNeeds() }

    /// Time runs from left to right.
    public var layout: StyleLayout { .linear }

    /// No script of its own.
    public var playerScript: String? { nil }

    /// Changes nothing.
    public mutating func adapt(to conditions: StyleConditions) {}

    /// One level for each point of width.
    public func levelCount(for size: Size) -> Int { size.width.asCount }
}

/// Facts about the picture being drawn that a `Scene` does not depend on, but a style may.
///
///     mutating func adapt(to conditions: StyleConditions) {
///         hairline = 1 / conditions.pixelRatio
///     }
public struct StyleConditions: Hashable, Sendable {
    /// Pixels to a point: the `dpr` of a PNG, and 1 for an SVG.
    public var pixelRatio: Double
    /// The playhead in seconds from the start of the audio, if there is one.
    public var time: Double?

    /// Conditions with which to call `adapt(to:)` directly, as in a test.
    public init(pixelRatio: Double = 1, time: Double? = nil) {
        self.pixelRatio = pixelRatio
        self.time = time
    }
}
