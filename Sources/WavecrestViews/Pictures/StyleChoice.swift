import WavecrestOptions
import WavecrestRendering
import WavecrestWaveform

/// A style with its geometry settled, and what it needs to be given.
struct StyleChoice: Sendable {
    enum Input: Sendable {
        /// One amplitude for each bar, pooled in this way unless another is asked for.
        case amplitudes(Resampling)
        /// The lowest and highest sample of each column.
        case extremes
        /// Frequency bands.
        case spectrum
    }

    /// Reads the options that a style obeys, and no others.
    typealias Reader = @Sendable (Options) throws(OptionError) -> StyleChoice

    var style: any WaveformStyle
    var input = Input.amplitudes(.peak)
    /// For a user's own style, which knows no options.
    var count: Int?

    static let countOption = Option(
        "count", .integer(1...100_000),
        "The number of bars or points. The default depends on the style and on what fits.")
    private static let spacingOption = Option(
        "spacing", .number(0...1000),
        "Points between bars. Default 2; 3 for dancingBars, 4 for dots.")
    private static let barWidthOption = Option(
        "barWidth", .number(0.5...1000),
        "The width of a bar in points. Default 3 for scrubber and circular; other bars fill the width."
    )
    private static let cornerOption = Option(
        "cornerRadius", .number(0...1000), "Rounds the bars. Default 1.5; 2 for dancingBars.")
    private static let dotSizeOption = Option(
        "dotSize", .number(0.5...1000), "The width of a dot in points. Default 4.")
    private static let innerRadiusOption = Option(
        "innerRadius", .number(0...1), "The hole in circular, as a share of it. Default 0.45.")

    static let geometryOptions =
        [
            countOption.spec, spacingOption.spec, barWidthOption.spec, cornerOption.spec,
            dotSizeOption.spec, innerRadiusOption.spec,
        ] + WaveStyle.options

    /// The built-in styles and a user's own, by name. One of the user's replaces its namesake.
    static func readers(adding styles: [any WaveformStyle]) -> [(name: String, value: Reader)] {
        var readers: [(name: String, value: Reader)] = [
            ("bars", { options throws(OptionError) in try bars(.bars, options) }),
            ("mirroredBars", { options throws(OptionError) in try bars(.mirroredBars, options) }),
            ("dancingBars", dancingBars), ("line", line), ("dots", dots), ("circular", circular),
            ("scrubber", scrubber), ("classic", classic), ("wave", wave),
        ]
        for style in styles {
            readers.removeAll { Spelling.folded($0.name) == Spelling.folded(style.name) }
            let reader: Reader = { options throws(OptionError) in
                StyleChoice(style: style, count: try options.value(countOption))
            }
            readers.append((style.name, reader))
        }
        return readers
    }

    private static func bars(_ style: BarsStyle, _ options: Options) throws(OptionError) -> Self {
        var style = style
        style.count = try options.value(countOption)
        style.barWidth = try options.value(barWidthOption)
        style.spacing = try options.value(spacingOption)
        try options.update(&style.cornerRadius, from: cornerOption)
        if style.count != nil && style.barWidth != nil && style.spacing != nil {
            throw spacingOption.error(
                "\(option: spacingOption) has no effect with both \(option: countOption) "
                    + "and \(option: barWidthOption), since the gaps take up the "
                    + "rest of the width. Leave out one of the three.")
        }
        return Self(style: style)
    }

    private static func dancingBars(_ options: Options) throws(OptionError) -> Self {
        Self(style: try bars(.dancingBars, options).style, input: .spectrum)
    }

    private static func line(_ options: Options) throws(OptionError) -> Self {
        var style = LineStyle.line
        style.count = try options.value(countOption)
        try options.update(&style.thickness, from: WaveStyle.thicknessOption)
        return Self(style: style)
    }

    private static func dots(_ options: Options) throws(OptionError) -> Self {
        var style = DotsStyle.dots
        style.count = try options.value(countOption)
        try options.update(&style.dotSize, from: dotSizeOption)
        try options.update(&style.spacing, from: spacingOption)
        return Self(style: style)
    }

    private static func circular(_ options: Options) throws(OptionError) -> Self {
        var style = CircularStyle.circular
        style.count = try options.value(countOption)
        style.barWidth = try options.value(barWidthOption)
        try options.update(&style.innerRadius, from: innerRadiusOption)
        return Self(style: style)
    }

    private static func scrubber(_ options: Options) throws(OptionError) -> Self {
        var style = ScrubberStyle.scrubber
        try options.update(&style.barWidth, from: barWidthOption)
        try options.update(&style.spacing, from: spacingOption)
        return Self(style: style, input: .amplitudes(.mean))
    }

    private static func classic(_ options: Options) -> Self {
        Self(style: .classic, input: .extremes)
    }

    private static func wave(_ options: Options) throws(OptionError) -> Self {
        Self(style: try WaveStyle(options))
    }
}
