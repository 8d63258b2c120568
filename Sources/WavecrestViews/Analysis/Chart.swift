import WavecrestOptions
import WavecrestRendering

/// What the pictures of `check` and `diff` share. They are always labelled, and on white, so that
/// they read the same in any report.
enum Chart {
    static let ink = Color(rgb: 0x4B5160)
    static let grid = Color(rgb: 0xE4E6EB)
    static let bad = Color(rgb: 0xE5484D)
    static let good = Color(rgb: 0x1A9850)
    /// The height of a line of text above a plot.
    static let captionHeight = 18.0

    static let options = [widthOption.spec, heightOption.spec, ratioOption.spec]
    private static let widthOption = Option(
        "width", .integer(400...Scene.maximumPixelsPerSide), "The width in points. Default 900.")
    private static let heightOption = Option(
        "height", .integer(160...Scene.maximumPixelsPerSide), "The height in points. Default 280.")
    private static let ratioOption = Option("dpr", .number(1...4), "Pixels to a point. Default 1.")

    static let defaultSize = Size(width: 900, height: 280)

    static func frame(_ options: Options, maxPixels: Int) throws(OptionError) -> PictureFrame {
        _ = try options.value(widthOption)
        _ = try options.value(heightOption)
        return try PictureFrame(
            options, format: .png, maxPixels: maxPixels, defaultSize: defaultSize)
    }

    static func scene(_ shapes: [Shape], size: Size) -> Scene {
        Scene(size: size, shapes: [.rectangles([Rect(size)], paint: Paint(.white))] + shapes)
    }
}
