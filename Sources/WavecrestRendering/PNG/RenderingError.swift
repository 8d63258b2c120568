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
            + "smaller, draw fewer or thinner bars, points or waves, or ask for an SVG.")
    /// The pixels could not be allocated.
    public static let outOfMemory = RenderingError(
        description: "There is not enough memory for this picture. Ask for a smaller one.")
}
