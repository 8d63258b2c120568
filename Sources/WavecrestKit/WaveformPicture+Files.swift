import WavecrestRendering
import WavecrestSystem
import WavecrestText
import WavecrestViews
import WavecrestWaveform

extension WaveformPicture {
    /// A bound on levels × channels, each of which takes memory while the summary is measured.
    private static let mostLevels = 16_000_000

    /// A picture of a summary. With the same settings it is the one that `wavecrest waveform` draws.
    ///
    ///     var picture = try WaveformPicture(summary, style: .line, range: 30...60)
    ///     picture.color = Paint(Color(rgb: 0xF97316))
    ///     picture.playhead = 0.4
    ///     let svg = picture.svg()
    ///
    /// The levels are measured here, to suit the style and the size. To change either of those, make
    /// a new picture. Colours, the playhead, markers and the axis can be set afterwards.
    ///
    /// A summary holds no samples, so two pictures differ from the command's: a range that is finer
    /// than the summary shows its nearest bins, and `dancingBars` shows amplitudes, not a spectrum.
    ///
    /// - Parameters:
    ///   - summary: The audio to draw.
    ///   - style: A built-in style, or one of your own.
    ///   - size: In points. The default is 800 × 160, or 400 × 400 for a ring.
    ///   - range: The seconds to show. The default is the whole audio.
    ///   - splitsChannels: Whether each channel gets a lane of its own.
    ///   - scale: The `scale` that you will give to `png`, so that `classic` can measure a column
    ///     for each pixel.
    public init(
        _ summary: Summary, style: any WaveformStyle = .mirroredBars, size: Size? = nil,
        range: ClosedRange<Double>? = nil, splitsChannels: Bool = false, scale: Double = 1
    ) throws(WavecrestError) {
        let sides = 1...Double(Scene.maximumPixelsPerSide)
        if let size {
            try require("The width", size.width, in: sides)
            try require("The height", size.height, in: sides)
        }
        try require("scale", scale, in: 1...4)
        let count = style.levelCount(for: size ?? Size(width: 800, height: 400))
        let mostCount = Self.mostLevels / summary.channelCount
        try require("With these channels, the style's number of levels", count, in: 0...mostCount)
        let range = try TimeRange(checking: range)
        self = try convertingErrors {
            try WaveformPicture(
                of: summary, style: style, size: size, pixelRatio: scale, range: range,
                splitsChannels: splitsChannels)
        }
    }

    /// The picture as an SVG document.
    public func svg() -> String { scene.svg() }

    /// The picture as a PNG file, with `scale` pixels to a point.
    public func png(scale: Double = 1) throws(WavecrestError) -> [UInt8] {
        try convertingErrors { try scene.png(scale: scale) }
    }

    /// Writes the picture to a file whose name ends in `.png` or `.svg`. `scale` applies to a PNG.
    public func write(to path: String, scale: Double = 1) throws(WavecrestError) {
        let bytes: [UInt8]
        switch path.suffix(4).lowercased() {
        case ".png": bytes = try png(scale: scale)
        case ".svg": bytes = Array(svg().utf8)
        default:
            throw WavecrestError(.invalidArgument, "\(quoted(path)) must end in .png or .svg.")
        }
        try accessing(path, to: "written") { try Files.write(bytes, to: path) }
    }
}
