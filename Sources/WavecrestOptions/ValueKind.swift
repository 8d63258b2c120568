import WavecrestText

/// The type of an option's value: how its text is parsed, and what to say when that fails.
package struct ValueKind<Value>: Sendable {
    /// Completes the message "count must be …", as in "a whole number from 1 to 100".
    package let expected: String
    package let schema: OptionSpec.Schema
    /// Gives nil for text that is not valid. The text is already trimmed.
    package let parse: @Sendable (String) -> Value?

    package init(
        expected: String, schema: OptionSpec.Schema, parse: @escaping @Sendable (String) -> Value?
    ) {
        self.expected = expected
        self.schema = schema
        self.parse = parse
    }
}

extension ValueKind where Value: Sendable {
    /// One of a few names, ignoring case, `-` and `_`.
    package static func choice(_ choices: [(name: String, value: Value)]) -> ValueKind {
        let names = choices.map(\.name)
        return ValueKind(
            expected: "one of \(names.joined(separator: ", "))", schema: .choice(names)
        ) { text in
            choices.first { Spelling.folded($0.name) == Spelling.folded(text) }?.value
        }
    }
}

extension ValueKind where Value: CaseIterable & RawRepresentable<String> & Sendable {
    package static var cases: ValueKind { choice(Value.allCases.map { ($0.rawValue, $0) }) }
}

extension ValueKind<Bool> {
    /// A flag that is named with no value is true.
    package static let flag = ValueKind(expected: "true or false", schema: .flag) { text in
        switch text.lowercased() {
        case "", "true", "1", "yes", "on": true
        case "false", "0", "no", "off": false
        default: nil
        }
    }
}

extension ValueKind<Int> {
    package static func integer(_ range: ClosedRange<Int>) -> ValueKind {
        let expected = "a whole number from \(range.lowerBound) to \(range.upperBound)"
        return ValueKind(expected: expected, schema: .integer(range)) { text in
            decimal(text).flatMap(Int.init(exactly:)).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}

extension ValueKind<Double> {
    package static func number(_ range: ClosedRange<Double>) -> ValueKind {
        let least = JSON.number(range.lowerBound).text
        let most = JSON.number(range.upperBound).text
        return ValueKind(expected: "a number from \(least) to \(most)", schema: .number(range)) {
            text in
            decimal(text).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    /// In seconds.
    package static let time = ValueKind(
        expected: "a time such as 12.5, 3s, 250ms, 1:05 or 1:02:03.5",
        schema: .text("TIME", example: "12.5")
    ) { Timecode.seconds($0) }
}

extension ValueKind<String> {
    package static func text(_ placeholder: String = "TEXT", example: String, longest: Int)
        -> ValueKind
    {
        ValueKind(
            expected: "at most \(longest) characters long",
            schema: .text(placeholder, example: example)
        ) {
            $0.unicodeScalars.count <= longest ? $0 : nil
        }
    }
}

/// A finite number in plain notation. `Double.init` alone also takes hex, NaN and infinity.
private func decimal(_ text: String) -> Double? {
    guard text.utf8.allSatisfy("0123456789+-.eE".utf8.contains) else { return nil }
    return Double(text).flatMap { $0.isFinite ? $0 : nil }
}
