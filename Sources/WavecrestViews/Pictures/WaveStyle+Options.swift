import WavecrestOptions
import WavecrestRendering

extension WaveStyle {
    private static let strengthOption = Option(
        "strength", .number(0...16000),
        "The height of a wave's crests in points. Default 50, or what fits.")
    private static let frequencyOption = Option(
        "frequency", .number(0...500), "A wave's radians across the width. Default 30.")
    private static let phaseOption = Option(
        "phase", .number(-1e6...1e6), "A wave's phase in radians. Default 0.")
    private static let envelopeOption = Option<Bool>(
        "envelope", .choice([("parabola", true), ("none", false)]),
        "Whether a wave flattens towards its ends. Default parabola.")
    private static let layersOption = Option(
        "layers", .integer(1...50), "The number of waves, rising in opacity. Default 1.")
    private static let layerOffsetOption = Option(
        "layerOffset", .number(-16000...16000),
        "Points from one layer down to the next. Default 0.")
    private static let layerPhaseOption = Option(
        "layerPhase", .number(-1000...1000), "Radians from one layer to the next. Default 0.6.")
    private static let fadeOption = Option(
        "fade", .flag, "Fades both ends of a wave to clear. Default false.")
    private static let periodOption = Option(
        "period", .number(0...3600),
        "Seconds in which a wave advances one cycle; 0 stands still. Default 1.")
    static let thicknessOption = Option(
        "thickness", .number(0.1...1000),
        "The width of a wave's stroke, default 5; or the least height of a line, default 2.")

    static let options = [
        thicknessOption.spec, strengthOption.spec, frequencyOption.spec, phaseOption.spec,
        envelopeOption.spec, layersOption.spec, layerOffsetOption.spec, layerPhaseOption.spec,
        fadeOption.spec, periodOption.spec,
    ]

    init(_ options: Options) throws(OptionError) {
        self = .wave
        thickness = try options.value(Self.thicknessOption)
        try options.update(&strength, from: Self.strengthOption)
        try options.update(&frequency, from: Self.frequencyOption)
        try options.update(&phase, from: Self.phaseOption)
        try options.update(&tapers, from: Self.envelopeOption)
        try options.update(&layers, from: Self.layersOption)
        try options.update(&layerOffset, from: Self.layerOffsetOption)
        try options.update(&layerPhase, from: Self.layerPhaseOption)
        try options.update(&fades, from: Self.fadeOption)
        try options.update(&period, from: Self.periodOption)
    }
}
