import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestWaveform

/// A snapshot of the waveform, from audio or from precomputed amplitudes.
package struct WaveformView: View {
    package static let markerOption = Option<Marker>(
        "marker", .marker, "A point or a region, with a colour and a label.", repeatable: true)

    package static let defaultStyle = "mirroredBars"

    private let format: PictureFormat
    private let maxPixels: Int
    private let styleOption: Option<any WaveformStyle>

    package let styles: [any WaveformStyle]
    package let options: [OptionSpec]

    /// `styles` are a user's own, which join the built-in ones.
    package init(format: PictureFormat, styles: [any WaveformStyle] = [], maxPixels: Int) {
        let table = StyleTable.builtIn(adding: styles)
        self.format = format
        self.maxPixels = maxPixels
        self.styles = table.styles
        styleOption = Option(
            "style", .choice(table.styles.map { ($0.name, $0) }),
            "How the levels are drawn. Default \(Self.defaultStyle).")
        let general =
            [styleOption.spec] + PictureFrame.options(for: format) + Snapshot.options
            + TimeRange.options + Metering.options
        options = general + table.options
        // Only a user's style can clash, and no caller could then say which option is meant.
        for option in styles.isEmpty ? [] : table.options where general.named(option.name) != nil {
            fatalError("A style declares \(option.name), which is a general option. Rename it.")
        }
    }

    package var name: String { "waveform.\(format.rawValue)" }
    package var purpose: String { "A picture of the waveform, as \(format.rawValue.uppercased())." }
    package var mediaType: String { format.mediaType }
    package var commandPurpose: String { "A picture of the waveform, as SVG or PNG." }
    package var takesPrecomputed: Bool { true }

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        guard
            let style = try options.value(styleOption) ?? styleOption.kind.parse(Self.defaultStyle)
        else { preconditionFailure("The default style is always among the choices") }
        options.note("style=\(style.name)")
        let snapshot = try Snapshot(
            options, choice: StyleChoice(style, options: options), format: format,
            maxPixels: maxPixels)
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
