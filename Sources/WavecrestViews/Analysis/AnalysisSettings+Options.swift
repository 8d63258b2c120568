import WavecrestOptions
import WavecrestSignal

extension AnalysisSettings {
    static let clipThresholdOption = Option(
        "clipThreshold", .number(thresholds),
        "Three samples in a row at this many dBFS or above count as clipped. Default -0.001.")
    static let silenceThresholdOption = Option(
        "silenceThreshold", .number(thresholds),
        "Audio is silent while every channel stays under this many dBFS. Default -60.")
    static let silenceDurationOption = Option(
        "silenceDuration", .time, "The shortest silence that is listed. Default 0.5.")

    static let options = [
        clipThresholdOption.spec, silenceThresholdOption.spec, silenceDurationOption.spec,
    ]

    init(_ options: Options) throws(OptionError) {
        self.init()
        try options.update(&clipThreshold, from: Self.clipThresholdOption)
        try options.update(&silenceThreshold, from: Self.silenceThresholdOption)
        try options.update(&silenceDuration, from: Self.silenceDurationOption)
        guard Self.silenceDurations.contains(silenceDuration) else {
            throw Self.silenceDurationOption.error(
                "\(option: Self.silenceDurationOption) must be from 0.001 to 1000000 seconds.")
        }
    }
}
