import WavecrestOptions

/// A style with the options of one request applied to it.
package struct StyleChoice: Sendable {
    package static let countOption = Option(
        "count", .integer(1...100_000),
        "The number of bars or points. A default is lowered to what fits.")

    package let style: any WaveformStyle
    /// The number of levels that was asked for, where that replaces the style's own answer.
    package let levelCount: Int?

    /// Reads the options that the style declares, and no others.
    package init(_ style: some WaveformStyle, options: Options) throws(OptionError) {
        var style = style
        let declared = style.options
        for option in declared { try option.apply(options, to: &style) }
        self.style = style
        levelCount =
            declared.contains(where: \.replacesLevelCount)
            ? try options.value(Self.countOption) : nil
    }
}
