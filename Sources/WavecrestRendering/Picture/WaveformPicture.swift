/// A whole picture of a waveform: lanes of levels drawn in a style, with a playhead, markers, a
/// selection and a time axis.
///
///     var picture = WaveformPicture(lanes: [Lane(amplitudes: levels)], style: .bars)
///     picture.playhead = 0.4
///     let file = try picture.scene.png(scale: 2)
public struct WaveformPicture: Sendable {
    /// Stacked from the top.
    public var lanes: [Lane]
    /// Draws each lane.
    public var style: any WaveformStyle
    /// The whole canvas, in points.
    public var size: Size
    /// From 0 to 1 across the picture. Without one, everything is drawn in `color`.
    public var playhead: Double?
    /// How the picture reacts to the playhead.
    public var movement = Movement.progress
    /// For what has been played.
    public var color = Paint(.played)
    /// For what lies beyond the playhead.
    public var unplayedColor = Paint(.unplayed)
    /// Fills the canvas behind everything.
    public var background = Paint(.transparent)
    /// The seconds that the lanes span, which place the markers, the selection and the axis.
    public var visibleRange = 0.0...1.0
    /// Those outside `visibleRange` are left out.
    public var markers: [Marker] = []
    /// In seconds.
    public var selection: ClosedRange<Double>?
    /// Whether a linear style has a time ruler below it. That takes a height of 32 or more.
    public var showsAxis = false
    /// Whether a linear style is mirrored. Text is not.
    public var isRightToLeft = false
    /// The accessible name of the SVG.
    public var title = "Audio waveform"
    /// Replaces `color`. It needs band levels for every level of every lane.
    package var tint: Tint?
    package var chapters = Divisions()

    /// Each lane should hold `style.levelCount(for: laneSize(of: lanes.count))` levels.
    public init(
        lanes: [Lane], style: any WaveformStyle = .mirroredBars,
        size: Size = Size(width: 800, height: 160)
    ) {
        self.lanes = lanes
        self.style = style
        self.size = size
    }

    /// The picture as shapes.
    public var scene: Scene {
        let overlays = Overlays(
            markers: markers, selection: selection, selectionColor: color.colors[0],
            range: visibleRange)
        let laneSize = laneSize(of: lanes.count)
        var shapes: [Shape] = []
        for (index, lane) in lanes.enumerated() {
            let context = StyleContext(
                size: laneSize, lane: lane, playhead: playhead, color: color,
                unplayedColor: unplayedColor)
            var drawn = movement.shapes(in: context, layout: style.layout) {
                tint?.shapes(of: style, in: $0, lane: index) ?? style.scene(for: $0).layers
            }
            if let innerRadius = style.layout.innerRadius {
                let ring = Ring(in: laneSize, innerRadius: innerRadius)
                drawn += chapters.shapes(round: ring, range: visibleRange, ink: ink)
                drawn += overlays.shapes(round: ring, on: laneSize)
            }
            let top = Double(index) * (laneSize.height + laneGap(of: lanes.count))
            shapes += top > 0 ? Placement(movingBy: Point(x: 0, y: top)).place(drawn) : drawn
        }
        if style.layout.isLinear {
            shapes += overlays.shapes(across: Size(width: size.width, height: plotHeight)) + axis
            if titleHeight > 0 {
                shapes = Placement(movingBy: Point(x: 0, y: titleHeight)).place(shapes)
            }
            let divided = Size(width: size.width, height: heightAboveAxis)
            shapes = chapters.shapes(across: divided, range: visibleRange, ink: ink) + shapes
            if isRightToLeft { shapes = Placement(mirroringIn: size.width).place(shapes) }
        }
        return Scene(size: size, shapes: shapes, background: background, title: title)
    }

    /// The canvas of each of so many lanes, which is what a style's `levelCount` is asked about.
    public func laneSize(of count: Int) -> Size {
        let count = max(1, count)
        let height = (plotHeight - Double(count - 1) * laneGap(of: count)) / Double(count)
        return Size(width: size.width, height: height >= 4 ? height.rounded(.down) : height)
    }

    private func laneGap(of count: Int) -> Double { plotHeight / Double(count) >= 24 ? 4 : 0 }

    private var hasAxis: Bool {
        showsAxis && style.layout.isLinear && size.height >= Axis.leastCanvasHeight
    }

    private var heightAboveAxis: Double { size.height - (hasAxis ? Axis.height : 0) }

    /// The row above the lanes that holds the chapters' titles.
    private var titleHeight: Double {
        style.layout.isLinear ? chapters.titleHeight(in: heightAboveAxis) : 0
    }

    private var plotHeight: Double { heightAboveAxis - titleHeight }

    private var ink: Color { background.colors[0].ink }

    private var axis: [Shape] {
        guard hasAxis else { return [] }
        return Axis.horizontal(
            Tick.times(
                from: visibleRange.lowerBound, to: visibleRange.upperBound, width: size.width),
            below: Rect(x: 0, y: 0, width: size.width, height: plotHeight),
            color: ink)
    }
}
