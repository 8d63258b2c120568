import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestWaveform

/// A snapshot of the waveform, from audio or from precomputed amplitudes.
package struct WaveformView: View {
    package static let markerOption = Option<Marker>(
        "marker", .marker, "A point or a region, with a colour and a label.", repeatable: true)

    private let format: PictureFormat
    private let maxPixels: Int
    private let styleOption: Option<(name: String, read: StyleChoice.Reader)>
    private let defaultStyle = "mirroredBars"

    package let options: [OptionSpec]

    /// `styles` are a user's own, beside those that are built in.
    package init(format: PictureFormat, styles: [any WaveformStyle] = [], maxPixels: Int) {
        (self.format, self.maxPixels) = (format, maxPixels)
        styleOption = Option(
            "style", .choice(StyleChoice.readers(adding: styles).map { ($0, ($0, $1)) }),
            "How the levels are drawn. Default \(defaultStyle).")
        options =
            [styleOption.spec] + PictureFrame.options(for: format) + Snapshot.options
            + TimeRange.options + Metering.options + StyleChoice.geometryOptions
    }

    package var name: String { "waveform.\(format.rawValue)" }
    package var purpose: String { "A picture of the waveform, as \(format.rawValue.uppercased())." }
    package var mediaType: String { format.mediaType }

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        guard let style = try options.value(styleOption) ?? styleOption.kind.parse(defaultStyle)
        else { preconditionFailure("The default style is always among the choices") }
        options.note("style=\(style.name)")
        let snapshot = try Snapshot(
            options, choice: style.read(options), format: format, maxPixels: maxPixels)
        return Plan(
            render: { try await snapshot.render($0) },
            renderPrecomputed: { try snapshot.render(Precomputed($0)) })
    }

    /// The markers as the player's `markers` attribute lists them.
    package static func markersAttribute(_ options: Options) throws(OptionError) -> JSON {
        .array(
            try options.values(markerOption).map { marker in
                var members: [JSON.Member] = [("time", .number(marker.start))]
                if let end = marker.end {
                    members.append(("duration", .number(end - marker.start)))
                }
                members.append(("color", .string(marker.color.hex)))
                if !marker.label.isEmpty { members.append(("label", .string(marker.label))) }
                return .object(members)
            })
    }
}
