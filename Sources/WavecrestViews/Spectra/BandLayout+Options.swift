import WavecrestOptions
import WavecrestSignal
import WavecrestText

extension BandLayout {
    static let countOption = Option<Int?>(
        "bands",
        ValueKind(
            expected: "all, or \(ValueKind.integer(counts).expected)",
            schema: .text("COUNT|all", example: "32")
        ) { text in
            text.lowercased() == "all"
                ? .some(nil) : ValueKind.integer(counts).parse(text).map { .some($0) }
        },
        "The number of bands, or all for the raw bins. Default 32, or one for each row of pixels "
            + "in a spectrogram.png.")
    private static let scaleOption = Option<FrequencyScale>(
        "frequencyScale", .choice([("log", .logarithmic), ("linear", .linear), ("mel", .mel)]),
        "How the bands are spaced. Default log.")
    private static let lowestOption = Option(
        "minFrequency", .number(0...10_000_000), "Where the bands begin, in Hz. Default 40.")
    static let highestOption = Option(
        "maxFrequency", .number(0.01...10_000_000),
        "Where the bands end, in Hz; at most half the sample rate. Default 16000, or for a "
            + "spectrogram as high as the audio goes.")

    static let options = [
        countOption.spec, scaleOption.spec, lowestOption.spec, highestOption.spec,
    ]

    /// A value for `highest` that makes the bands end at half the audio's sample rate.
    static let unbounded = frequencies.upperBound

    init(_ options: Options, defaultHighest: Double) throws(OptionError) {
        self.init(count: try options.value(Self.countOption) ?? 32, highest: defaultHighest)
        guard count != nil else {
            options.note("bands=all")
            return
        }
        scale = try options.value(Self.scaleOption) ?? .logarithmic
        lowest = try options.value(Self.lowestOption)
        highest = try options.value(Self.highestOption) ?? highest
        guard let lowest else { return }
        if scale == .logarithmic && lowest < 0.001 {
            throw Self.lowestOption.error(
                "A log scale cannot begin at 0 Hz. Raise \(option: Self.lowestOption), "
                    + "or add \(option: Self.scaleOption)=linear."
            )
        }
        if lowest >= highest {
            throw Self.lowestOption.error(
                "\(option: Self.lowestOption) (\(JSON.number(lowest).text) Hz) must be below "
                    + "\(option: Self.highestOption) (\(JSON.number(highest).text) Hz).")
        }
    }

    /// The error for audio whose sample rate is too low to have any of the bands.
    func outOfReach(sampleRate: Int) -> OptionError {
        Self.lowestOption.error(
            "\(option: Self.lowestOption) is \(JSON.number(lowest ?? 0).text) Hz, "
                + "but audio at \(sampleRate) Hz "
                + "holds nothing above \(JSON.number(Double(sampleRate) / 2).text) Hz. Lower it.")
    }
}
