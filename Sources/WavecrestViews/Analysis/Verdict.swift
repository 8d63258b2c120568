import WavecrestDecoding
import WavecrestSchemas

/// The result of `check`: one verdict for each limit, and a last one for the warnings.
package struct Check: JSONObject {
    let span: TimeSpan
    package let verdicts: [Verdict]

    package var passed: Bool { verdicts.allSatisfy(\.passed) }

    /// The reasons of all the failed verdicts, or nil if the audio passed.
    package var failure: String? {
        passed ? nil : verdicts.compactMap(\.failure).joined(separator: " ")
    }

    package static let schemaName = "Check"
    package static let members: [Member<Self>] = [
        .inline(\.span),
        Member("passed", .boolean, \.passed),
        Member("checks", .list(Verdict.encoding), \.verdicts),
    ]
}

/// Whether the audio kept to one limit.
package struct Verdict: JSONObject {
    /// What was compared with what.
    package enum Comparison: Sendable {
        /// `actual` is nil for a figure that this audio does not have, such as the loudness of
        /// silence.
        case figure(Limit, limit: Double, actual: Double?)
        case warnings(allowed: Bool, found: [AudioWarning])
    }

    /// The name of the option that set the limit.
    package let name: String
    package let comparison: Comparison
    /// Why it failed, in a sentence, or nil if it passed.
    package var failure: String?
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
        .optional("faults", .list(TimeSpan.encoding)) { $0.faults.isEmpty ? nil : $0.faults },
    ]

    private static let limit = Encoding<Comparison>.anyOf([
        .init(.number) { if case .figure(_, let limit, _) = $0 { limit } else { nil } },
        .init(.boolean) { if case .warnings(let allowed, _) = $0 { allowed } else { nil } },
    ])

    private static let actual = Encoding<Comparison>.anyOf([
        .init(.nullable(.number)) { comparison -> Double?? in
            if case .figure(_, _, let actual) = comparison { .some(actual) } else { .none }
        },
        .init(.list(.string)) { comparison -> [String]? in
            if case .warnings(_, let found) = comparison { found.map(\.code.rawValue) } else { nil }
        },
    ])
}
