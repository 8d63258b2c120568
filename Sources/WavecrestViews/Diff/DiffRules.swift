import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestText

/// What the options of `diff` count as a difference.
package struct DiffRules: Sendable {
    enum Match: String, CaseIterable { case samples, envelope }
    /// A change to the whole of the sound, which can be forgiven.
    enum Change: String, CaseIterable { case offset, gain, polarity, rate }

    private static let matchOption = Option<Match>(
        "match", .cases,
        "What must agree: the samples, or the envelope with length, loudness and octave levels. "
            + "Default samples.")
    private static let ignoreOption = Option(
        "ignore", .changes,
        "Changes that do not count, from offset, gain, polarity and rate. Default none.")
    private static let toleranceOption = Option(
        "tolerance", .number(ComparisonSettings.tolerances),
        "The peak in dBFS up to which a difference does not count. Default -80.")
    private static let envelopeOption = Option(
        "envelopeTolerance", .number(ComparisonSettings.envelopeTolerances),
        "How many dB the envelope and each octave may change, and loudness a third of it. Default 3."
    )

    package static let options = [
        matchOption.spec, ignoreOption.spec, toleranceOption.spec, envelopeOption.spec,
    ]

    let ignored: Set<Change>
    private(set) var settings = ComparisonSettings()

    /// With `refusesUnused`, an option that has no effect is an error. A spec file does without
    /// that, since it may share one option among files that are matched in different ways.
    package init(_ options: Options, refusesUnused: Bool = true) throws(OptionError) {
        ignored = try options.value(Self.ignoreOption) ?? []
        settings.tolerance = try options.value(Self.toleranceOption) ?? settings.tolerance
        let envelopeTolerance = try options.value(Self.envelopeOption)
        if try options.value(Self.matchOption) == .envelope {
            settings.envelopeTolerance = envelopeTolerance ?? 3
        } else if refusesUnused, envelopeTolerance != nil {
            throw Self.envelopeOption.error(
                "\(option: Self.envelopeOption) has no effect unless \(option: Self.matchOption) "
                    + "is envelope. Set that, or leave it out.")
        }
    }

    package func compare(_ inputs: any Inputs) async throws -> AudioReply<Diff> {
        let job = DiffJob(settings, old: inputs[.old].knownInfo, new: inputs[.new].knownInfo)
        let found = try await inputs.run(job)
        return inputs.main.reply(found.new, Diff(found, rules: self))
    }
}

extension ValueKind<Set<DiffRules.Change>> {
    fileprivate static let changes = ValueKind(
        expected: "none, or a list from offset, gain, polarity and rate, such as offset,gain",
        schema: .text("CHANGE[,CHANGE…]", example: "offset,gain")
    ) { text in
        let words = text.lowercased().split { $0 == "," || $0.isWhitespace }.map(String.init)
        let changes = words.compactMap(DiffRules.Change.init)
        return words == ["none"] || !words.isEmpty && changes.count == words.count
            ? Set(changes) : nil
    }
}
