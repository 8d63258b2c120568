private import Glibc

/// Sine waves, as strong as the level at the playhead. In SVG they move.
///
/// The colours of the paint go to the layers in turn.
public struct WaveStyle: WaveformStyle {
    /// The height of a crest above the midline, lowered to what fits.
    public var strength = 50.0
    /// Radians across the width.
    public var frequency = 30.0
    /// In radians.
    public var phase = 0.0
    /// The width of the stroke. If nil, 5, or less on a canvas so small that the crests would run together.
    public var thickness: Double?
    /// Whether a parabola flattens the wave towards both ends.
    public var tapers = true
    /// Whether both ends fade to clear.
    public var fades = false
    /// How many waves, from the faintest to the strongest.
    public var layers = 1
    /// Points from one layer down to the next.
    public var layerOffset = 0.0
    /// Radians from one layer to the next.
    public var layerPhase = 0.6
    /// Seconds in which the phase advances one cycle. With 0 the wave stands still.
    public var period = 1.0
    /// The moment that a PNG shows, and at which an SVG starts.
    public var time = 0.0

    /// The number of keyframes in a cycle. SVG interpolates linearly between two, which lowers the
    /// crests by at most 2 %.
    private static let frames = 16

    public var name: String { "wave" }

    public var options: [StyleOption<Self>] {
        [
            .number(
                "thickness", \.thickness, in: 0.1...1000, usually: 5, slider: 0.5...12,
                "The width of a wave's stroke in points."),
            .number(
                "strength", \.strength, in: 0...16000, slider: 5...80,
                "The height of a wave's crests in points, lowered to what fits."),
            .number(
                "frequency", \.frequency, in: 0...500, slider: 4...100,
                "A wave's radians across the width."),
            .number(
                "phase", \.phase, in: -1e6...1e6, slider: 0...6.3, "A wave's phase in radians."),
            .choice(
                "envelope", \.tapers, ["parabola": true, "none": false],
                "Whether a wave flattens towards its ends."),
            .integer(
                "layers", \.layers, in: 1...50, slider: 1...8,
                "The number of waves, rising in opacity."),
            .number(
                "layerOffset", \.layerOffset, in: -16000...16000, slider: -20...20,
                "Points from one layer down to the next."),
            .number(
                "layerPhase", \.layerPhase, in: -1000...1000, slider: 0...3.2,
                "Radians from one layer to the next."),
            .flag("fade", \.fades, "Fades both ends of a wave to clear."),
            .number(
                "period", \.period, in: 0...3600, slider: 0...5,
                "Seconds in which a wave advances one cycle; 0 stands still."),
        ]
    }

    public var needs: StyleNeeds { StyleNeeds(followsSound: true, elementCount: curveCount) }

    public mutating func adapt(to conditions: StyleConditions) { time = conditions.time ?? time }

    /// How many curves it draws, in all layers and keyframes.
    private var curveCount: Int { layerCount * curvesAcross * (Self.frames + 1) }

    /// `layers` within bounds that keep counts from overflowing.
    private var layerCount: Int { min(max(1, layers), 10_000) }

    private var curvesAcross: Int { max(8, abs(frequency).rounded(.up).asCount) }

    public func levelCount(for size: Size) -> Int { 200 }

    public func scene(for context: StyleContext) -> Scene {
        let size = context.size
        let width = (thickness ?? min(5, size.width / 24, size.height / 8)).clamped(
            0, min(size.width, size.height))
        let count = layerCount
        let middle = Double(count - 1) / 2
        let room = (size.height - width) / 2
        // The layers' offsets and the crests share `room`. The offsets get up to half of it, or more
        // if the crests need less than half.
        let spread = min(abs(layerOffset) * middle, max(room / 2, room - strength))
        let offset = middle > 0 ? Double(signOf: layerOffset, magnitudeOf: spread / middle) : 0
        let height = strength.clamped(0, room - spread) * context.level.clamped(0, 1)
        let turns = period > 0 ? time.truncatingRemainder(dividingBy: period) / period : 0

        let shapes = (0..<count).map { layer -> Shape in
            let place = Double(layer) - middle
            func frame(_ index: Int) -> Path {
                let advance = 2 * Double.pi * (turns + Double(index) / Double(Self.frames))
                return path(
                    across: size.width, inset: width / 2, midline: size.height / 2 + place * offset,
                    height: height, phase: phase + place * layerPhase + advance)
            }
            let paint = paint(of: layer, in: context).opacity(Double(layer + 1) / Double(count))
            guard period > 0, height > 0 else {
                return .stroke(frame(0), width: width, paint: paint)
            }
            return .morphingStroke(
                (0..<Self.frames).map(frame), width: width, paint: paint, period: period)
        }
        return Scene(size: size, shapes: shapes)
    }

    private func paint(of layer: Int, in context: StyleContext) -> Paint {
        func color(from paint: Paint) -> Paint { Paint(paint.colors[layer % paint.colors.count]) }
        let paint = color(from: context.color)
            .changing(to: color(from: context.unplayedColor), at: context.playhead ?? 1)
        return fades ? paint.fadingEnds(over: 0.3) : paint
    }

    /// Curves that match the wave's height and slope at least once in every radian.
    private func path(
        across width: Double, inset: Double, midline: Double, height: Double, phase: Double
    ) -> Path {
        let count = curvesAcross
        let step = (width - 2 * inset) / Double(count)
        func sample(_ index: Int) -> (point: Point, slope: Double) {
            let x = inset + Double(index) * step
            let u = 2 * x / width - 1
            let envelope = tapers ? 1 - u * u : 1
            let envelopeSlope = tapers ? -4 * u / width : 0
            let angle = x * frequency / width + phase
            let slope = envelopeSlope * sin(angle) + envelope * frequency / width * cos(angle)
            return (Point(x: x, y: midline + height * envelope * sin(angle)), height * slope)
        }
        var path = Path()
        var from = sample(0)
        path.move(to: from.point)
        for index in 1...count {
            let to = sample(index)
            path.addCurve(
                to: to.point,
                control1: Point(
                    x: from.point.x + step / 3, y: from.point.y + from.slope * step / 3),
                control2: Point(x: to.point.x - step / 3, y: to.point.y - to.slope * step / 3))
            from = to
        }
        return path
    }
}

extension WaveformStyle where Self == WaveStyle {
    /// Sine waves.
    public static var wave: WaveStyle { WaveStyle() }
}
