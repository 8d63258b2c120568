import WavecrestDecoding
import WavecrestOptions
import WavecrestRendering
import WavecrestSignal
import WavecrestWaveform

/// A spectrogram as PNG, with a column and a band for each pixel.
package struct SpectrogramPictureView: View {
    private static let axisOption = Option(
        "axis", .flag, "Labels time and frequency, and adds a legend in dB. Default false.")

    private let maxPixels: Int

    package let name = "spectrogram.png"
    package let purpose = "The level of each frequency over time, as PNG."
    package let mediaType = PictureFormat.png.mediaType
    package var options: [OptionSpec] {
        TimeRange.options + FFT.options + BandLayout.options + DecibelRange.options
            + PictureFrame.options(for: .png) + [Palette.option.spec, Self.axisOption.spec]
    }

    package init(maxPixels: Int) { self.maxPixels = maxPixels }

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let frame = try PictureFrame(options, format: .png, maxPixels: maxPixels)
        let picture = SpectrogramPicture(
            size: frame.size, pixelsPerPoint: frame.pixelRatio,
            levels: try DecibelRange.spectrogram.adjusted(by: options),
            palette: try options.value(Palette.option) ?? .magma,
            ink: try frame.ink(
                if: Self.axisOption, in: options, needing: SpectrogramPicture.smallestWithAxis))
        if picture.ink == nil, options.given.contains(where: { $0.name == "background" }) {
            throw OptionError(
                "background",
                "\(option: "background") shows only around the axes. "
                    + "Add \(option: "axis")=true, or leave it out.")
        }
        let request = try SpectrogramRequest(
            Self.layout(of: picture, options), range: try TimeRange(options),
            mostNumbers: maxPixels,
            blaming: BandLayout.countOption.name)
        return Plan { audio in
            let result = try await request.measure(audio)
            let scene = Scene(size: frame.size, shapes: picture.shapes(of: result))
            return Output(try frame.encode(scene), warnings: result.info.warnings)
        }
    }

    private static func layout(of picture: SpectrogramPicture, _ options: Options)
        throws(OptionError) -> SpectrogramLayout
    {
        var layout = SpectrogramLayout(
            columnCount: picture.columnCount,
            bands: try BandLayout(options, defaultHighest: BandLayout.unbounded),
            fft: try FFT(options))
        let isSizeFree = !options.contains(FFT.sizeOption)
        if !options.contains(BandLayout.countOption) {
            layout.bands.count = picture.rowCount
            layout.fitsSize = isSizeFree
        } else if layout.bands.count == nil, isSizeFree {
            // The largest FFT size at which each bin still gets a row of pixels.
            let size = 2 << (Int.bitWidth - 1 - max(picture.rowCount, 32).leadingZeroBitCount)
            layout.fft = FFT(size: size, window: layout.fft.window) ?? layout.fft
        }
        return layout
    }
}
