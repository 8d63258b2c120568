import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestWaveform

/// A snapshot of the waveform, from audio or from precomputed amplitudes.
package struct WaveformView: View {
    package static let markerOption = Option<Marker>(
        "marker", .marker, "A point or a region, with a colour and a label.", repeatable: true)

    package static let chaptersOption = Option(
        "chapters", .flag, "Divides the waveform into the file's chapters. Default false.")

    package static let defaultStyle = "mirroredBars"

    private static let paddingOption = Option(
        "padding", .number(0...16_000), "Points of room on each side of the drawing. Default 0.")

    let format: PictureFormat
    private let maxPixels: Int
    private let styleOption: Option<any WaveformStyle>

    package let styles: [any WaveformStyle]
    package let options: [OptionSpec]
    /// Those of `options` that are not about the canvas. A card takes them too.
    let drawingOptions: [OptionSpec]

    /// `styles` are a user's own, which join the built-in ones.
    package init(format: PictureFormat, styles: [any WaveformStyle] = [], maxPixels: Int) {
        let table = StyleTable.builtIn(adding: styles)
        self.format = format
        self.maxPixels = maxPixels
        self.styles = table.styles
        styleOption = Option(
            "style", .choice(table.styles.map { ($0.name, $0) }),
            "How the levels are drawn. Default \(Self.defaultStyle).")
        let levels = Snapshot.options + Tinting.options + TimeRange.options + Metering.options
        let general =
            [styleOption.spec] + PictureFrame.options(for: format) + [Self.paddingOption.spec]
            + levels
        options = general + table.options
        drawingOptions = [styleOption.spec] + levels + table.options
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

    package var takesPartialAudio: Bool { true }

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let choice = try style(options)
        let frame = try PictureFrame(
            options, format: format, maxPixels: maxPixels,
            defaultSize: choice.style.layout.defaultSize)
        let padding = try Self.padding(options, in: frame.size)
        let snapshot = try Snapshot(options, choice: choice, frame: frame, padding: padding)
        @Sendable func file(of scene: Scene) throws -> [UInt8] {
            try frame.encode(
                padding > 0
                    ? scene.placed(at: Point(x: padding, y: padding), on: frame.size) : scene)
        }
        return Plan(
            render: { audio in
                let excerpt = try await Excerpt(of: audio, range: snapshot.range)
                let scene = try await snapshot.scene(of: excerpt)
                return Output(try file(of: scene), warnings: excerpt.info.warnings)
            },
            renderPrecomputed: { Output(try file(of: snapshot.scene(of: Precomputed($0)))) })
    }

    /// The chosen style, with its own options applied.
    func style(_ options: Options) throws(OptionError) -> StyleChoice {
        guard
            let style = try options.value(styleOption) ?? styleOption.kind.parse(Self.defaultStyle)
        else { preconditionFailure("The default style is always among the choices") }
        options.note("style=\(style.name)")
        return try StyleChoice(style, options: options)
    }

    private static func padding(_ options: Options, in size: Size) throws(OptionError) -> Double {
        let padding = try options.value(paddingOption) ?? 0
        guard min(size.width, size.height) - 2 * padding < 1 else { return padding }
        throw paddingOption.error(
            "\(option: paddingOption) leaves no room to draw in \(Int(size.width)) × "
                + "\(Int(size.height)) points. Lower it, or make the picture larger.")
    }

    /// Whether the options choose a style whose time runs round a circle.
    package func drawsRing(_ options: Options) throws(OptionError) -> Bool {
        try !style(options).style.layout.isLinear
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
