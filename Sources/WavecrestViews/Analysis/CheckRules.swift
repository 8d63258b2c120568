import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestWaveform

/// What the options of `check` ask of audio: a preset's limits, with those given over them.
package struct CheckRules: Sendable {
    typealias Limits = [(limit: Limit, value: Double)]

    static let presetOption = Option<Preset>(
        "preset", .cases,
        "The limits of a delivery spec. Any limit given with it overrides its own."
    )
    static let constantOption = Option(
        "constantBitRate", .flag, "Requires MPEG audio with a constant bit rate. Default false.")
    static let allowWarningsOption = Option(
        "allowWarnings", .flag, "Lets a truncated or damaged file pass. Default false.")
    private static let shortClipOption = Option(
        "shortClipDuration", .time,
        "A clip shorter than this is held to its peak limits, not to loudness. Default 0.4.")

    package static let options =
        [presetOption.spec] + Limit.all.map(\.option.spec)
        + [constantOption.spec, shortClipOption.spec, allowWarningsOption.spec] + TimeRange.options
        + AnalysisSettings.options

    let preset: Preset?
    let range: TimeRange
    let needsConstantBitRate: Bool
    let allowsWarnings: Bool
    private(set) var settings: AnalysisSettings
    private let given: [String: Double]
    private let shortClipDuration: Double

    /// With `refusesUnused`, a setting that none of the limits depends on is an error. A spec file
    /// does without that, since it may share one setting among files with different limits.
    package init(_ options: Options, refusesUnused: Bool = true) throws(OptionError) {
        preset = try options.value(Self.presetOption)
        range = try TimeRange(options)
        needsConstantBitRate =
            try options.value(Self.constantOption) ?? preset?.needsConstantBitRate ?? false
        allowsWarnings = try options.value(Self.allowWarningsOption) ?? false
        shortClipDuration = try options.value(Self.shortClipOption) ?? 0.4
        var given: [String: Double] = [:]
        for limit in Limit.all { given[limit.option.name] = try options.value(limit.option) }
        self.given = given
        settings = try AnalysisSettings(options)

        try requireSomethingCanPass()
        if refusesUnused { try requireSettingsAreUsed(options) }
        try fitSilenceDuration(options)
    }

    /// The names of the limits that the option `preset` sets, if it is among `pairs`.
    package static func names(setByPresetIn pairs: [Options.Pair]) -> [String] {
        let text = pairs.first { $0.name == presetOption.name }?.value
        guard let preset = text.flatMap(presetOption.kind.parse) else { return [] }
        return preset.limits(atLoudness: nil).keys
            + (preset.needsConstantBitRate ? [constantOption.name] : [])
    }

    /// Checks each value alone, and not whether the options fit together.
    package static func requireValidValues(_ options: Options) throws(OptionError) {
        for limit in Limit.all { _ = try options.value(limit.option) }
        _ = try options.value(presetOption)
        _ = try options.value(constantOption)
        _ = try options.value(allowWarningsOption)
        _ = try options.value(shortClipOption)
        _ = try TimeRange(options)
        _ = try AnalysisSettings(options)
    }

    /// All the limits, before anything is known of the audio.
    var limits: Limits { limits(atLoudness: nil) }

    /// The limits that hold for this audio. If there are limits for a short clip, then either they
    /// hold or those of integrated loudness do.
    func limits(for facts: Facts) -> Limits {
        let all = limits(atLoudness: Figure.loudness.value(in: facts))
        guard all.contains(where: { $0.limit.figure == .shortClipPeak }) else { return all }
        let isShort = (facts.analysis?.range.duration ?? 0) < shortClipDuration
        return all.filter { $0.limit.figure != (isShort ? .loudness : .shortClipPeak) }
    }

    private func limits(atLoudness loudness: Double?) -> Limits {
        let inherited = preset?.limits(atLoudness: loudness) ?? [:]
        return Limit.all.compactMap { limit in
            (given[limit.option.name] ?? inherited[limit.option.name]).map { (limit, $0) }
        }
    }

    /// Refuses a maximum below the minimum of the same figure.
    private func requireSomethingCanPass() throws(OptionError) {
        func described(_ limit: Limit, _ value: Double) -> OptionMessage {
            let origin = given[limit.option.name] == nil ? ", from the preset" : ""
            return "\(option: limit.option) (\(limit.figure.text(value))\(origin))"
        }
        for (least, most) in zip(limits, limits.dropFirst())
        where least.limit.figure == most.limit.figure && least.value > most.value {
            let culprit = given[most.limit.option.name] == nil ? least : most
            throw culprit.limit.option.error(
                "\(described(most.limit, most.value)) is below \(described(least.limit, least.value)), "
                    + "so no audio could pass. Change one of them.")
        }
    }

    private func requireSettingsAreUsed(_ options: Options) throws(OptionError) {
        func require(_ option: Option<Double>, toServe figures: [Figure]) throws(OptionError) {
            guard options.contains(option),
                !limits.contains(where: { figures.contains($0.limit.figure) })
            else { return }
            let served = Limit.all.filter { figures.contains($0.figure) }
            let names = served.dropFirst().reduce("\(option: served[0].option)" as OptionMessage) {
                "\($0) or \(option: $1.option)"
            }
            throw option.error(
                "\(option: option) has no effect on a check without \(names). "
                    + "Add a limit, or leave it out.")
        }
        try require(AnalysisSettings.clipThresholdOption, toServe: [.clippedSamples])
        try require(
            AnalysisSettings.silenceThresholdOption,
            toServe: [
                .leadingSilence, .trailingSilence, .longestSilence, .leadingRoomTone,
                .trailingRoomTone,
            ])
        try require(AnalysisSettings.silenceDurationOption, toServe: [.longestSilence])
        try require(Self.shortClipOption, toServe: [.shortClipPeak])
    }

    /// The analysis ignores silences shorter than `silenceDuration`, so that must not exceed the
    /// limit. With maxSilence=0.2, the default of 0.5 s would let a silence of 0.3 s pass.
    private mutating func fitSilenceDuration(_ options: Options) throws(OptionError) {
        guard let limit = limits.first(where: { $0.limit.figure == .longestSilence }) else {
            return
        }
        let option = AnalysisSettings.silenceDurationOption
        let most = max(limit.value, AnalysisSettings.silenceDurations.lowerBound)
        if settings.silenceDuration > most, options.contains(option) {
            throw option.error(
                "\(option: option) is above \(option: limit.limit.option), "
                    + "so a silence between the two would pass unnoticed. Lower it, or leave it out."
            )
        }
        settings.silenceDuration = min(settings.silenceDuration, most)
    }
}
