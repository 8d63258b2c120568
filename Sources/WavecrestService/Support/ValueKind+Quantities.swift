import WavecrestOptions
import WavecrestText
import WavecrestViews

extension ValueKind<Int> {
    /// In whole seconds, and under 20 years, so that a Unix time is not taken for one.
    package static let duration = quantity(
        "a duration such as 30s, 15m, 24h or 7d", "DURATION", example: "1h",
        units: ["": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400], limit: 6.3e8)

    /// A number, and then one of `units` in any case.
    package static func quantity(
        _ expected: String, _ placeholder: String, example: String, units: [String: Double],
        limit: Double
    ) -> ValueKind {
        ValueKind(expected: expected, schema: .text(placeholder, example: example)) { text in
            let digits = text.prefix { $0.isASCII && $0.isNumber || $0 == "." }
            guard let number = Double(digits),
                let unit = units[text.dropFirst(digits.count).trimmed.lowercased()],
                number * unit <= limit
            else { return nil }
            return Int((number * unit).rounded(.up))
        }
    }
}
