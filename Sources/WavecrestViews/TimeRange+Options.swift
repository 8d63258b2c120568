import WavecrestOptions
import WavecrestText
import WavecrestWaveform

extension TimeRange {
    private static let startOption = Option("start", .time, "Where the range begins. Default 0.")
    private static let endOption = Option(
        "end", .time, "Where the range ends. Default, and at most, the end of the audio.")

    package static let options = [startOption.spec, endOption.spec]

    package init(_ options: Options) throws(OptionError) {
        self.init(
            start: try options.value(Self.startOption) ?? 0, end: try options.value(Self.endOption))
        guard let end, end <= start else { return }
        throw Self.endOption.error(
            "\(option: Self.endOption) (\(JSON.number(end).text) s) must come after "
                + "\(option: Self.startOption) (\(JSON.number(start).text) s)."
        )
    }
}
