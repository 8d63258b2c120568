/// A JSON value. Objects keep their order, and a long list of numbers is held as one plain array.
package enum JSON: Sendable {
    package typealias Member = (name: String, value: JSON)

    case null
    case bool(Bool)
    case integer(Int)
    /// Written to `decimals` places, without trailing zeros. One that is not finite is `null`.
    case number(Double, decimals: Int = 6)
    case string(String)
    case integers([Int32])
    /// Written to `decimals` places, or else to five significant digits.
    case numbers([Float], decimals: Int? = nil)
    case array([JSON])
    case object([Member])

    /// For frequencies and times, which need more digits than a `Float` has.
    package init(exact numbers: [Double]) { self = .array(numbers.map { .number($0) }) }

    /// The values of a list that is not all numbers.
    package var elements: [JSON] {
        if case .array(let values) = self { values } else { [] }
    }

    package subscript(name: String) -> JSON? {
        guard case .object(let members) = self else { return nil }
        return members.first { $0.name == name }?.value
    }

    package var asString: String? {
        if case .string(let text) = self { text } else { nil }
    }

    package var asNumber: Double? {
        switch self {
        case .number(let number, _): number
        case .integer(let number): Double(number)
        default: nil
        }
    }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByStringLiteral {
    package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members) }
    package init(stringLiteral text: String) { self = .string(text) }
}
