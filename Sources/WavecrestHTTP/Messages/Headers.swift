/// Header fields in order, with names that ignore case. None ever holds CR, LF or NUL.
package struct Headers: Sendable, Equatable, ExpressibleByDictionaryLiteral {
    package struct Field: Sendable, Equatable {
        package let name: String
        package let value: String
    }

    package private(set) var fields: [Field] = []

    package init() {}

    package init(dictionaryLiteral elements: (String, String)...) {
        fields.reserveCapacity(elements.count)
        for (name, value) in elements { append(name, value) }
    }

    /// Repeated fields are joined by commas (RFC 9110 §5.3). Setting replaces them all.
    package subscript(name: String) -> String? {
        get {
            var joined: String?
            for field in fields where field.name.equalsIgnoringCase(name) {
                joined = joined.map { "\($0), \(field.value)" } ?? field.value
            }
            return joined
        }
        set {
            let place = fields.firstIndex { $0.name.equalsIgnoringCase(name) }
            if place != nil { fields.removeAll { $0.name.equalsIgnoringCase(name) } }
            guard let newValue else { return }
            fields.insert(Self.field(name, newValue), at: place ?? fields.endIndex)
        }
    }

    /// Control characters in the value become spaces (RFC 9110 §5.5).
    package mutating func append(_ name: String, _ value: String) {
        fields.append(Self.field(name, value))
    }

    package mutating func append(contentsOf other: Headers) { fields += other.fields }

    package mutating func reserveCapacity(_ count: Int) { fields.reserveCapacity(count) }

    /// For the parser, which has checked every byte.
    mutating func append(checked field: Field) { fields.append(field) }

    /// The members of a comma-separated field, in lower case (RFC 9110 §5.6.1).
    func list(_ name: String) -> [String] { self[name]?.asciiLowercased.pieces(between: ",") ?? [] }

    private static func field(_ name: String, _ value: String) -> Field {
        Field(
            name: name.keeping({ $0.isToken }, else: "-"),
            value: value.keeping({ $0.isFieldText }, else: " ")
        )
    }
}

extension String {
    @inline(__always)
    fileprivate func keeping(_ isAllowed: (UInt8) -> Bool, else filler: Unicode.Scalar) -> String {
        if withBytes({ $0.allSatisfy(isAllowed) }) { return self }
        return String(
            decoding: utf8.map { isAllowed($0) ? $0 : .init(ascii: filler) }, as: UTF8.self)
    }
}
