import WavecrestRendering

package enum PictureFormat: String, Sendable {
    case png, svg

    package var mediaType: String { self == .png ? "image/png" : "image/svg+xml" }
}

/// What every picture has, whatever it shows: a size, a background and a file format.
package struct PictureFrame: Sendable {
    private static let sides = 1...Scene.maximumPixelsPerSide
    /// Pixels of outline that one PNG may take: a hundred times what a poster needs.
    private static let allowance = 1.5e8
    private static let widthOption = Option(
        "width", .integer(sides), "The width in points. Default 800, or 400 for a circle.")
    private static let heightOption = Option(
        "height", .integer(sides), "The height in points. Default 160, or 400 for a circle.")
    private static let ratioOption = Option("dpr", .number(1...4), "Pixels to a point. Default 1.")
    private static let backgroundOption = Option<Paint>(
        "background", .colors, "The colour or gradient behind the picture. Default transparent.")
    private static let titleOption = Option(
        "title", .text(example: "Episode 12", longest: 1000), "The accessible name of the SVG.")

    package static func options(for format: PictureFormat) -> [OptionSpec] {
        [
            widthOption.spec, heightOption.spec,
            format == .png ? ratioOption.spec : titleOption.spec, backgroundOption.spec,
        ]
    }

    package let size: Size
    package let pixelRatio: Double
    package let background: Paint
    private let format: PictureFormat
    private let title: String

    package init(
        _ options: Options, format: PictureFormat, maxPixels: Int,
        defaultSize: Size = Size(width: 800, height: 160)
    ) throws(ViewError) {
        self.format = format
        size = Size(
            width: try options.value(Self.widthOption).map(Double.init) ?? defaultSize.width,
            height: try options.value(Self.heightOption).map(Double.init) ?? defaultSize.height)
        pixelRatio = try options.value(Self.ratioOption) ?? 1
        background = try options.value(Self.backgroundOption) ?? Paint(.transparent)
        title = try options.value(Self.titleOption) ?? ""

        let width = Int((size.width * pixelRatio).rounded())
        let height = Int((size.height * pixelRatio).rounded())
        let limit: String
        if width * height > maxPixels {
            limit = "\(maxPixels) in all (the setting MAX_PIXELS)"
        } else if max(width, height) > Self.sides.upperBound {
            limit = "\(Self.sides.upperBound) a side"
        } else {
            return
        }
        throw (width >= height ? Self.widthOption : Self.heightOption).error(
            "This picture would be \(width) × \(height) pixels, and the limit is \(limit). "
                + "Lower \(pixelRatio > 1 ? "width, height or dpr" : "width or height").")
    }

    /// The file that shows a scene on this background.
    package func encode(_ scene: Scene) throws -> [UInt8] {
        var scene = scene
        scene.background = background
        if !title.isEmpty { scene.title = title }
        guard format == .png else { return Array(scene.svg().utf8) }
        do {
            return try scene.png(scale: pixelRatio, allowance: Self.allowance)
        } catch {
            guard error == .tooIntricate else { throw error }
            throw ViewError.invalidRequest(error.description)
        }
    }
}
