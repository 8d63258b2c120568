/// A picture as a list of shapes, which can be written as SVG or as PNG.
public struct Scene: Hashable, Sendable {
    /// The canvas, in points.
    public var size: Size
    /// From back to front.
    public var shapes: [Shape]
    /// Fills the canvas behind the shapes.
    public var background: Paint
    /// The accessible name of the SVG.
    public var title: String

    public init(
        size: Size, shapes: [Shape] = [], background: Paint = Paint(.transparent),
        title: String = "Audio waveform"
    ) {
        (self.size, self.shapes, self.background, self.title) = (size, shapes, background, title)
    }

    /// Everything to draw, the background first.
    var layers: [Shape] {
        background.solid?.alpha == 0
            ? shapes : [.rectangles([Rect(size)], paint: background)] + shapes
    }
}

/// Pixels that each name one of at most 256 colours, row by row from the top.
package struct IndexedImage: Hashable, Sendable {
    package let width: Int
    package let height: Int
    package let indices: [UInt8]
    package let palette: [Color]

    package init(width: Int, height: Int, indices: [UInt8], palette: [Color]) {
        precondition(width > 0 && height > 0 && indices.count == width * height)
        precondition((1...256).contains(palette.count))
        (self.width, self.height, self.indices, self.palette) = (width, height, indices, palette)
    }
}

/// Why a scene could not be made into a PNG.
public struct RenderingError: Error, Hashable, Sendable, CustomStringConvertible {
    /// The cause and the remedy.
    public let description: String

    /// A side is under 1 pixel, or over `Scene.maximumPixelsPerSide`.
    public static let invalidSize = RenderingError(
        description: "Each side of a PNG must be from 1 to \(Scene.maximumPixelsPerSide) pixels.")
    /// The picture has text, and the library that draws text is not installed.
    public static let textUnavailable = RenderingError(
        description: "Labels and axes in a PNG need Pango, which is not installed. Install "
            + "libpangocairo-1.0-0 and fonts-dejavu-core, or ask for an SVG.")
    package static let tooIntricate = RenderingError(
        description: "This picture is too intricate to draw as a PNG at this size. Make it "
            + "smaller, lower count, layers, frequency or thickness, or ask for an SVG.")
    /// The pixels could not be allocated.
    public static let outOfMemory = RenderingError(
        description: "There is not enough memory for this picture. Ask for a smaller one.")
}
