import WavecrestDecoding
import WavecrestSchemas
import WavecrestSignal

/// The result of `check`: one verdict for each limit, and a last one for the warnings.
package struct Check: JSONObject {
    let span: TimeSpan
    package let verdicts: [Verdict]
    package let preset: Preset?
    /// Says which limit passed only because its figure could not be measured.
    package let omission: String?
    /// For the picture. Nil if no limit needed one.
    let analysis: Analysis?

    package var passed: Bool { verdicts.allSatisfy(\.passed) }

    /// What is worth knowing about this audio, though it is no failure.
    package var advice: String? {
        let sentences = [preset?.advice(atLoudness: analysis?.loudness), omission].compactMap(
            \.self)
        return sentences.isEmpty ? nil : sentences.joined(separator: " ")
    }

    /// The reasons of all the failed verdicts, or nil if the audio passed.
    package var failure: String? {
        passed ? nil : verdicts.compactMap(\.failure).joined(separator: " ")
    }

    package static let schemaName = "Check"
    package static let members: [Member<Self>] = [
        .inline(\.span),
        Member("passed", .boolean, \.passed),
        Member("checks", .list(Verdict.encoding), \.verdicts),
        .optional("preset", .string) { $0.preset?.rawValue },
        .optional("caveat", .string) { $0.preset?.caveat },
        .optional("advice", .string, \.advice),
    ]
}

/// Whether the audio kept to one limit.
package struct Verdict: JSONObject {
    /// What was compared with what.
    package enum Comparison: Sendable {
        /// `actual` is nil for a figure that this audio does not have, such as the loudness of
        /// silence.
        case figure(Limit, limit: Double, actual: Double?)
        /// `actual` is nil for a format whose frames do not state their bit rate.
        case constantBitRate(actual: Bool?)
        case warnings(allowed: Bool, found: [AudioWarning])
    }

    /// The name of the option that set the limit.
    package let name: String
    package let comparison: Comparison
    /// Why it failed, in a sentence, or nil if it passed.
    package var failure: String?
    /// What would mend it. The levels that fail all have the same one, since they share one gain.
    package var remedy: String?
    /// Where the audio breaks the limit, for the figures that have a place.
    package var faults: [TimeSpan] = []

    package var passed: Bool { failure == nil }

    package static let schemaName = "Verdict"
    package static let members: [Member<Self>] = [
        Member("name", .string, \.name),
        Member("limit", limit, \.comparison),
        Member("actual", actual, \.comparison),
        Member("passed", .boolean, \.passed),
        .optional("message", .string, \.failure),
        .optional("remedy", .string, \.remedy),
        .optional("faults", .list(TimeSpan.encoding)) { $0.faults.isEmpty ? nil : $0.faults },
    ]

    private static let limit = Encoding<Comparison>.anyOf([
        .init(.number) { if case .figure(_, let limit, _) = $0 { limit } else { nil } },
        .init(.boolean) { comparison -> Bool? in
            switch comparison {
            case .figure: nil
            case .constantBitRate: true
            case .warnings(let allowed, _): allowed
            }
        },
    ])

    private static let actual = Encoding<Comparison>.anyOf([
        .init(.nullable(.number)) { comparison -> Double?? in
            if case .figure(_, _, let actual) = comparison { .some(actual) } else { .none }
        },
        .init(.boolean) {
            if case .constantBitRate(let actual) = $0 { actual == true } else { nil }
        },
        .init(.list(.string)) { comparison -> [String]? in
            if case .warnings(_, let found) = comparison { found.map(\.code.rawValue) } else { nil }
        },
    ])
}
