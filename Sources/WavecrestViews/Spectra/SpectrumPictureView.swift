import WavecrestDecoding
import WavecrestOptions
import WavecrestRendering
import WavecrestSignal

/// A spectrum as PNG or SVG.
package struct SpectrumPictureView: View {
    private static let axisOption = Option(
        "axis", .flag, "Labels the frequencies and the levels. Default false.")

    private let format: PictureFormat
    private let maxPixels: Int

    package var name: String { "spectrum.\(format.rawValue)" }
    package var purpose: String {
        "A bar for each frequency band, as \(format.rawValue.uppercased())."
    }
    package var mediaType: String { format.mediaType }
    package var options: [OptionSpec] {
        SpectrumRequest.options + PictureFrame.options(for: format)
            + [Paint.colorOption.spec, Self.axisOption.spec]
    }

    package init(format: PictureFormat, maxPixels: Int) {
        self.format = format
        self.maxPixels = maxPixels
    }

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let request = try SpectrumRequest(options)
        let frame = try PictureFrame(options, format: format, maxPixels: maxPixels)
        let picture = SpectrumPicture(
            size: frame.size, levels: try DecibelRange.spectrum.adjusted(by: options),
            color: try options.value(Paint.colorOption) ?? Paint(.played),
            ink: try frame.ink(
                if: Self.axisOption, in: options, needing: SpectrumPicture.smallestWithAxis),
            isLine: request.layout.count == nil)
        return Plan { audio in
            let measured = try await request.measure(audio)
            let shapes = picture.shapes(of: measured.decibels, in: measured.bands)
            let scene = Scene(size: frame.size, shapes: shapes, title: "Audio spectrum")
            return Output(try frame.encode(scene), warnings: measured.info.warnings)
        }
    }
}
