import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestText
import WavecrestWaveform

/// The figures of `analysis`, held against limits.
package struct CheckView: View {
    private typealias Limits = [(limit: Limit, value: Double)]

    private static let allowWarningsOption = Option(
        "allowWarnings", .flag, "Lets a truncated or damaged file pass. Default false.")

    package let name = "check"
    package let purpose =
        "Holds the audio against limits, and fails if it breaks one or is damaged."
    package let mediaType = "application/json"
    package let options =
        Limit.all.map(\.option.spec) + [allowWarningsOption.spec] + TimeRange.options
        + AnalysisSettings.options

    package init() {}

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let range = try TimeRange(options)
        let allowsWarnings = try options.value(Self.allowWarningsOption) ?? false
        let limits = try Self.limits(in: options)
        let settings = try Self.settings(in: options, for: limits)
        return Plan { audio in
            let (info, analysis): (AudioInfo, Analysis?)
            if limits.contains(where: \.limit.figure.needsAnalysis) {
                let measured = try await audio.analysis(of: range, settings: settings)
                (info, analysis) = (measured.info, measured.analysis)
            } else {
                (info, analysis) = (try await audio.info(), nil)
            }
            let verdicts =
                limits.map { $0.limit.judge(info, analysis, against: $0.value) }
                + [Self.judge(info.warnings, allowed: allowsWarnings)]
            let failures = verdicts.compactMap(\.failure)
            let members: [JSON.Member] =
                info.bounds(of: try info.frames(in: range)) + [
                    ("passed", .bool(failures.isEmpty)), ("checks", .array(verdicts.map(\.json))),
                ]
            return Output(
                audio.reply(info, members).bytes, warnings: info.warnings,
                failure: failures.isEmpty ? nil : failures.joined(separator: " "))
        }
    }

    private static func limits(in options: Options) throws(OptionError) -> Limits {
        var limits: Limits = []
        for limit in Limit.all {
            guard let value = try options.value(limit.option) else { continue }
            if let least = limits.first(where: { $0.limit.figure == limit.figure }),
                least.value > value
            {
                throw limit.option.error(
                    "\(limit.option.name) (\(limit.figure.text(value))) is below "
                        + "\(least.limit.option.name) (\(limit.figure.text(least.value))), "
                        + "so no audio could pass. Change one of them.")
            }
            limits.append((limit, value))
        }
        return limits
    }

    private static func settings(in options: Options, for limits: Limits) throws(OptionError)
        -> AnalysisSettings
    {
        func require(_ option: Option<Double>, toServe figures: [Figure]) throws(OptionError) {
            guard options.contains(option),
                !limits.contains(where: { figures.contains($0.limit.figure) })
            else { return }
            let names = Limit.all.filter { figures.contains($0.figure) }.map(\.option.name)
            throw option.error(
                "\(option.name) has no effect on a check without "
                    + "\(names.joined(separator: " or ")). Add a limit, or leave it out.")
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
        // Else a silence over the limit could be too short to be noticed.
        let most = max(limit.value, AnalysisSettings.silenceDurations.lowerBound)
        if settings.silenceDuration > most, options.contains(AnalysisSettings.silenceDurationOption)
        {
            throw AnalysisSettings.silenceDurationOption.error(
                "silenceDuration is above \(limit.limit.option.name), so a silence between the two "
                    + "would pass unnoticed. Lower it, or leave it out.")
        }
        settings.silenceDuration = min(settings.silenceDuration, most)
        return settings
    }

    private static func judge(_ warnings: [AudioWarning], allowed: Bool) -> Verdict {
        Verdict(
            name: allowWarningsOption.name, limit: .bool(allowed),
            actual: .array(warnings.map { .string($0.code.rawValue) }),
            failure: allowed || warnings.isEmpty
                ? nil : warnings.map(\.message).joined(separator: " "))
    }
}
