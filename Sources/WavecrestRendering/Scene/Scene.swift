/// A picture as a list of shapes, which can be written as SVG or as PNG.
///
///     let box = Rect(x: 10, y: 10, width: 80, height: 20)
///     let shape = Shape.rectangles([box], cornerRadius: 4, paint: Paint(.played))
///     let scene = Scene(size: Size(width: 100, height: 40), shapes: [shape])
///     let text = scene.svg()
///     let bytes = try scene.png(scale: 2)
public struct Scene: Hashable, Sendable {
    /// The canvas, in points.
    public var size: Size
    /// From back to front.
    public var shapes: [Shape]
    /// Fills the canvas behind the shapes.
    public var background: Paint
    /// The accessible name of the SVG.
    public var title: String

    /// What lies outside `size` is cut away.
    public init(
        size: Size, shapes: [Shape] = [], background: Paint = Paint(.transparent),
        title: String = "Audio waveform"
    ) {
        self.size = size
        self.shapes = shapes
        self.background = background
        self.title = title
    }

    /// Its shapes on a larger canvas with no background, with their top left corner at `corner`.
    package func placed(at corner: Point, on canvas: Size) -> Scene {
        let placement = Placement(moving: size, to: corner, on: canvas)
        return Scene(size: canvas, shapes: placement.place(shapes), title: title)
    }

    /// Everything to draw, the background first.
    var layers: [Shape] {
        background.solid?.alpha == 0
            ? shapes : [.rectangles([Rect(size)], paint: background)] + shapes
    }
}
