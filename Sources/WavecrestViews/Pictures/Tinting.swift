import WavecrestOptions
import WavecrestRendering
import WavecrestSignal

/// The options that colour a picture by frequency.
struct Tinting: Sendable {
    static let tintOption = Option<Tint.Kind?>(
        "tint", .choice([("none", nil), ("bands", .bands), ("spectrum", .spectrum)]),
        "Colours by frequency: bands draws lows, mids and highs as layers, and spectrum colours "
            + "each bar by where its energy lies. Default none.")
    static let colorsOption = Option(
        "bandColors", threeColors,
        "With tint, the colours of the lows, the mids and the highs. Default \(standardColors).")
    static let options = [tintOption.spec, colorsOption.spec, Crossovers.option.spec]

    static let standardColors = Tint.standardColors.map { $0.hex.dropFirst() }.joined(
        separator: ",")

    private static let threeColors = ValueKind<[Color]>(
        expected: "three colours, such as navy,orange,white",
        schema: .text("LOW,MID,HIGH", example: "navy,orange,white")
    ) { text in
        ValueKind.colors.parse(text).flatMap { $0.colors.count == 3 ? $0.colors : nil }
    }

    let tint: Tint
    let crossovers: Crossovers

    /// Nil if the picture has no tint.
    init?(_ options: Options) throws(OptionError) {
        guard let kind = try options.value(Self.tintOption) ?? nil else {
            let stray = [Self.colorsOption.name, Crossovers.option.name].first(
                where: options.contains(named:))
            guard let stray else { return nil }
            throw OptionError(
                stray,
                "\(option: stray) has no effect without \(option: Self.tintOption). "
                    + "Add \(option: Self.tintOption)=bands, or leave it out.")
        }
        options.note("\(option: Self.tintOption)=\(kind)")
        tint = Tint(kind: kind, colors: try options.value(Self.colorsOption) ?? Tint.standardColors)
        crossovers = try options.value(Crossovers.option) ?? .standard
    }
}
