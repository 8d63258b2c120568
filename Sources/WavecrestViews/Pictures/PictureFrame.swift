import WavecrestOptions
import WavecrestRendering

package enum PictureFormat: String, Sendable {
    case png, svg

    var mediaType: String { self == .png ? "image/png" : "image/svg+xml" }
}

/// What every picture has, whatever it shows: a size, a background and a file format.
struct PictureFrame: Sendable {
    private static let sides = 1...Scene.maximumPixelsPerSide
    /// The most work that drawing one PNG may take, counted in pixels along the edges of its shapes.
    /// It is a hundred times what a poster needs, and stops a request from drawing for minutes.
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

    static func options(for format: PictureFormat) -> [OptionSpec] {
        [
            widthOption.spec, heightOption.spec,
            format == .png ? ratioOption.spec : titleOption.spec, backgroundOption.spec,
        ]
    }

    let size: Size
    let pixelRatio: Double
    let background: Paint
    private let format: PictureFormat
    private let title: String
    /// What an SVG's size is multiplied by.
    private var svgScale = 1.0

    /// A frame with no background, whose file in either format is `scale` times as large as `size`.
    init(format: PictureFormat, size: Size, scale: Double) {
        self.format = format
        self.size = size
        pixelRatio = scale
        svgScale = scale
        background = Paint(.transparent)
        title = ""
    }

    init(
        _ options: Options, format: PictureFormat, maxPixels: Int,
        defaultSize: Size = Size(width: 800, height: 160)
    ) throws(OptionError) {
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
        let culprits: OptionMessage =
            pixelRatio > 1
            ? "\(option: Self.widthOption), \(option: Self.heightOption) or \(option: Self.ratioOption)"
            : "\(option: Self.widthOption) or \(option: Self.heightOption)"
        throw (width >= height ? Self.widthOption : Self.heightOption).error(
            "This picture would be \(width) × \(height) pixels, and the limit is \(limit). "
                + "Lower \(culprits).")
    }

    /// The colour of the axes, if they are asked for. Throws if they would not fit.
    func ink(if axis: Option<Bool>, in options: Options, needing least: Size) throws(OptionError)
        -> Color?
    {
        guard try options.value(axis) == true else { return nil }
        guard size.width >= least.width, size.height >= least.height else {
            throw axis.error(
                "The axes need a picture of at least \(Int(least.width)) × \(Int(least.height)) "
                    + "points. Raise \(option: Self.widthOption) and \(option: Self.heightOption), "
                    + "or leave \(option: axis) out.")
        }
        return background.colors[0].ink
    }

    /// The file that shows a scene on this background.
    func encode(_ scene: Scene) throws -> [UInt8] {
        var scene = scene
        scene.background = background
        if !title.isEmpty { scene.title = title }
        return try file(of: scene)
    }

    /// The file that shows a scene as it is.
    func file(of scene: Scene) throws -> [UInt8] {
        guard format == .png else { return Array(scene.svg(scale: svgScale).utf8) }
        do {
            return try scene.png(scale: pixelRatio, allowance: Self.allowance)
        } catch {
            guard error == .tooIntricate else { throw error }
            throw ViewError.invalidRequest(error.description)
        }
    }
}
