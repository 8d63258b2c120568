import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestViews

/// Writes the Swift tables of options and styles as JavaScript modules, so that the player and the
/// playground cannot disagree with the service. The `table.d.ts` files describe their shapes.
struct OptionTables: Sendable {
    let catalog: Catalog
    /// The styles that have a script for the player.
    let playerStyles: [any WaveformStyle]

    private var options: [OptionSpec] { [OptionSpec](of: [catalog.svg, catalog.png]) }

    /// `player/table.js`. Every page with a player fetches it, so it holds no help.
    var playerModule: String {
        Self.module([
            ("OPTIONS", .object(options.map { ($0.name, .object(Self.members(of: $0.schema))) })),
            ("STYLES", .object(playerStyles.map { ($0.name, Self.traits(of: $0)) })),
            ("DEFAULT_STYLE", .string(WaveformView.defaultStyle)),
        ])
    }

    /// `playground/table.js`: for each style, the options that it takes.
    var playgroundModule: String {
        Self.module([("FIELDS", .object(catalog.svg.styles.map { ($0.name, fields(of: $0)) }))])
    }

    private static func module(_ constants: [JSON.Member]) -> String {
        constants.map { "export const \($0.name) = \($0.value.text);\n" }.joined()
    }

    private static func members(of schema: OptionSpec.Schema) -> [JSON.Member] {
        switch schema {
        case .flag: [("type", "flag")]
        case .integer(let range):
            [
                ("type", "integer"),
                ("range", pair(Double(range.lowerBound)...Double(range.upperBound))),
            ]
        case .number(let range): [("type", "number"), ("range", pair(range))]
        case .choice(let names): [("type", "choice"), ("choices", .array(names.map(JSON.string)))]
        case .text(let form, _): [("type", .string(form))]
        }
    }

    private static func pair(_ range: ClosedRange<Double>) -> JSON {
        JSON(exact: [range.lowerBound, range.upperBound])
    }

    private static func traits(of style: any WaveformStyle) -> JSON {
        let defaults = style.optionDescriptions.compactMap { option in
            option.defaultValue.map { (name: option.spec.name, value: $0) }
        }
        var traits: [JSON.Member] = [
            ("levels", .string(style.needs.levels.kind.rawValue)), ("defaults", .object(defaults)),
        ]
        if let radius = style.layout.innerRadius { traits.append(("innerRadius", .number(radius))) }
        if style.needs.followsSound || style.needs.levels == .spectrum {
            traits.append(("followsSound", .bool(true)))
        }
        return .object(traits)
    }

    /// The style's own options, and then the general ones that have an effect with it.
    private func fields(of style: any WaveformStyle) -> JSON {
        let own = style.optionDescriptions.map { option in
            var members = Self.members(
                of: option.spec, initial: option.defaultValue ?? option.usualValue)
            if let slider = option.slider { members.append(("slider", Self.pair(slider))) }
            if let (one, other, _) = option.exclusion {
                members.append(("excludedByBoth", .array([.string(one), .string(other)])))
            }
            return JSON.object(members)
        }
        let general = catalog.svg.generalOptions(takenBy: style).map {
            JSON.object(Self.members(of: $0.spec, initial: $0.defaultValue))
        }
        return .array(own + general)
    }

    private static func members(of spec: OptionSpec, initial: JSON?) -> [JSON.Member] {
        [
            ("name", .string(spec.name)), ("help", .string(spec.help)),
            ("initial", .string(initial.map { $0.asString ?? $0.text } ?? "")),
        ] + members(of: spec.schema)
    }
}
