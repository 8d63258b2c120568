import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestWaveform

/// Compares the figures of `analysis` with limits, and says whether the audio passes.
package struct CheckView: JSONView {
    private typealias Limits = [(limit: Limit, value: Double)]

    private static let allowWarningsOption = Option(
        "allowWarnings", .flag, "Lets a truncated or damaged file pass. Default false.")

    package let name = "check"
    package let purpose =
        "Holds the audio against limits, and fails if it breaks one or is damaged."
    package let canFail = true
    package let takesManyFiles = true
    package let options =
        Limit.all.map(\.option.spec) + [allowWarningsOption.spec] + TimeRange.options
        + AnalysisSettings.options

    package init() {}

    package func prepare(_ options: Options) throws(OptionError) -> Computation<AudioReply<Check>> {
        let range = try TimeRange(options)
        let allowsWarnings = try options.value(Self.allowWarningsOption) ?? false
        let limits = try Self.limits(in: options)
        let settings = try Self.settings(in: options, for: limits)
        return { inputs in
            let audio = inputs.main
            let needsAnalysis = limits.contains(where: \.limit.figure.needsAnalysis)
            let measured =
                needsAnalysis ? try await audio.analysis(of: range, settings: settings) : nil
            let info = if let measured { measured.info } else { try await audio.info() }
            let verdicts =
                limits.map { $0.limit.judge(info, measured?.analysis, against: $0.value) }
                + [Self.judge(info.warnings, allowed: allowsWarnings)]
            let span = info.span(of: try info.frames(in: range))
            return audio.reply(info, Check(span: span, verdicts: verdicts))
        }
    }

    package func failure(in result: AudioReply<Check>) -> String? { result.body.failure }

    /// The limits that were given. A maximum below the minimum of the same figure is refused.
    private static func limits(in options: Options) throws(OptionError) -> Limits {
        var limits: Limits = []
        for limit in Limit.all {
            guard let value = try options.value(limit.option) else { continue }
            if let least = limits.first(where: { $0.limit.figure == limit.figure }),
                least.value > value
            {
                throw limit.option.error(
                    "\(option: limit.option) (\(limit.figure.text(value))) is below "
                        + "\(option: least.limit.option) (\(limit.figure.text(least.value))), "
                        + "so no audio could pass. Change one of them.")
            }
            limits.append((limit, value))
        }
        return limits
    }

    /// The settings of the analysis. One that none of the limits depends on is refused.
    private static func settings(in options: Options, for limits: Limits) throws(OptionError)
        -> AnalysisSettings
    {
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
            toServe: [.leadingSilence, .trailingSilence, .longestSilence])
        try require(AnalysisSettings.silenceDurationOption, toServe: [.longestSilence])

        var settings = try AnalysisSettings(options)
        guard let limit = limits.first(where: { $0.limit.figure == .longestSilence }) else {
            return settings
        }
        // The analysis ignores silences shorter than `silenceDuration`, so that must not exceed the
        // limit. With maxSilence=0.2, the default of 0.5 s would let a silence of 0.3 s pass.
        let most = max(limit.value, AnalysisSettings.silenceDurations.lowerBound)
        if settings.silenceDuration > most, options.contains(AnalysisSettings.silenceDurationOption)
        {
            throw AnalysisSettings.silenceDurationOption.error(
                "\(option: AnalysisSettings.silenceDurationOption) is above \(option: limit.limit.option), "
                    + "so a silence between the two would pass unnoticed. Lower it, or leave it out."
            )
        }
        settings.silenceDuration = min(settings.silenceDuration, most)
        return settings
    }

    private static func judge(_ warnings: [AudioWarning], allowed: Bool) -> Verdict {
        Verdict(
            name: allowWarningsOption.name,
            comparison: .warnings(allowed: allowed, found: warnings),
            failure: allowed || warnings.isEmpty
                ? nil : warnings.map(\.message).joined(separator: " "))
    }
}
