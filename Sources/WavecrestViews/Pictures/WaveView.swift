import WavecrestOptions
import WavecrestRendering

/// The decorative sine wave, which needs no audio.
package struct WaveView: Offering {
    private static let timeOption = Option(
        "time", .time, "The moment that a PNG shows, and at which an SVG starts. Default 0.")

    private static let styleOptions = StyleTable(of: [.wave]).options

    private let format: PictureFormat
    private let maxPixels: Int

    package init(format: PictureFormat, maxPixels: Int) {
        self.format = format
        self.maxPixels = maxPixels
    }

    package var name: String { "wave.\(format.rawValue)" }
    package var mediaType: String { format.mediaType }
    package var purpose: String {
        "A decorative sine wave, as \(format == .png ? "a PNG" : "an SVG that moves by itself")."
    }
    package var options: [OptionSpec] {
        PictureFrame.options(for: format) + [Paint.colorOption.spec] + Self.styleOptions
            + [Self.timeOption.spec]
    }

    package func plan(_ options: Options) throws(OptionError) -> @Sendable () throws -> Output {
        let frame = try PictureFrame(options, format: format, maxPixels: maxPixels)
        var style = try StyleChoice(WaveStyle.wave, options: options).style
        style.adapt(to: StyleConditions(time: try options.value(Self.timeOption)))
        var picture = WaveformPicture(
            lanes: [Lane(amplitudes: [1])], style: style, size: frame.size)
        try options.update(&picture.color, from: Paint.colorOption)
        picture.title = "Sine wave"
        return { [picture] in Output(try frame.encode(picture.scene)) }
    }
}
