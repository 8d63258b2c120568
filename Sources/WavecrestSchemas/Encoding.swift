import WavecrestText

/// How values of one Swift type are written as JSON, with the schema of what is written.
///
/// Only this module can pair a schema with a function, so the two always match. Other modules
/// combine the encodings below, as in `.list(.nullable(.number(decimals: 2)))`.
package struct Encoding<Value>: Sendable {
    package let schema: Schema
    package let encode: @Sendable (Value) -> JSON

    init(_ schema: Schema, _ encode: @escaping @Sendable (Value) -> JSON) {
        self.schema = schema
        self.encode = encode
    }

    /// Writes nil as `null`.
    package static func nullable<Wrapped>(_ wrapped: Encoding<Wrapped>) -> Encoding
    where Value == Wrapped? {
        Encoding(.anyOf([wrapped.schema, .null])) { $0.map(wrapped.encode) ?? .null }
    }

    /// The same encoding, under a name in the API description.
    package func named(_ name: String) -> Encoding { Encoding(.named(name, schema), encode) }

    package static func list<Item>(_ item: Encoding<Item>) -> Encoding where Value == [Item] {
        Encoding(.list(item.schema)) { .array($0.map(item.encode)) }
    }
}

extension Encoding<Bool> {
    package static let boolean = Encoding(.boolean) { .bool($0) }
}

extension Encoding<Int> {
    package static let integer = Encoding(.integer) { .integer($0) }
}

extension Encoding<String> {
    package static let string = Encoding(.string) { .string($0) }
}

extension Encoding<Double> {
    /// Rounds to six decimals.
    package static let number = number(decimals: 6)

    package static func number(decimals: Int) -> Encoding {
        Encoding(.number) { .number($0, decimals: decimals) }
    }
}

// These two hand a long row to the writer as one array, with no work for each number.

extension Encoding<[Float]> {
    /// Rounds to five significant digits.
    package static let numbers = Encoding(.list(.number)) { .numbers($0) }

    package static func numbers(decimals: Int) -> Encoding {
        Encoding(.list(.number)) { .numbers($0, decimals: decimals) }
    }
}

extension Encoding<[Int32]> {
    package static let integers = Encoding(.list(.integer)) { .integers($0) }
}

extension Encoding<[(name: String, value: String)]> {
    /// An object whose names are not known beforehand, in the order of the pairs.
    package static let dictionary = Encoding(.dictionary(.string)) { pairs in
        .object(pairs.map { ($0.name, .string($0.value)) })
    }
}

extension Encoding where Value: CaseIterable & RawRepresentable<String> & Sendable {
    /// The raw value of an enum's case.
    package static var cases: Encoding {
        Encoding(.choice(Value.allCases.map(\.rawValue))) { .string($0.rawValue) }
    }
}

extension Encoding {
    /// One of the shapes that a value can take.
    package struct Alternative: Sendable {
        fileprivate let schema: Schema
        fileprivate let encode: @Sendable (Value) -> JSON?

        /// `extract` returns nil for a value that has another shape.
        package init<Case>(
            _ encoding: Encoding<Case>, _ extract: @escaping @Sendable (Value) -> Case?
        ) {
            schema = encoding.schema
            encode = { extract($0).map(encoding.encode) }
        }
    }

    /// For an enum whose cases have different shapes. List one alternative for each case.
    package static func anyOf(_ alternatives: [Alternative]) -> Encoding {
        Encoding(.anyOf(alternatives.map(\.schema))) { value in
            for alternative in alternatives {
                if let json = alternative.encode(value) { return json }
            }
            preconditionFailure("A case of \(Value.self) has no alternative in its encoding")
        }
    }
}
