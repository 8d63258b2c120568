/// Header fields in order, with names that ignore case. None ever holds CR, LF or NUL.
///
/// They are kept as they travel, so that reading and writing a head makes no strings.
package struct Headers: Sendable, Equatable, ExpressibleByDictionaryLiteral {
    /// One field, in memory that is only lent.
    struct Field {
        let name: Bytes
        let value: Bytes
    }

    /// A line of `Name: value` and CRLF for each field.
    private var lines: [UInt8] = []
    private(set) var count = 0
    /// Bit n is set if a name's length is n, modulo 64. It settles most searches for what is absent.
    private var nameLengths: UInt64 = 0

    package init() {}

    package init(dictionaryLiteral elements: (String, String)...) {
        for (name, value) in elements { append(name, value) }
    }

    /// Repeated fields are joined by commas (RFC 9110 §5.3). Setting replaces them all.
    package subscript(name: String) -> String? {
        get {
            guard mayHave(name) else { return nil }
            var joined: String?
            forEachLine { field, _ in
                guard field.name.equalsIgnoringCase(name) else { return }
                joined = joined.map { "\($0), \(field.value.text)" } ?? field.value.text
            }
            return joined
        }
        set {
            var unplaced = newValue
            if mayHave(name) {
                var others = Headers()
                forEachLine { field, _ in
                    if !field.name.equalsIgnoringCase(name) {
                        others.append(checked: field)
                    } else if let value = unplaced.take() {
                        others.append(name, value)
                    }
                }
                self = others
            }
            if let unplaced { append(name, unplaced) }
        }
    }

    /// Control characters in the value become spaces (RFC 9110 §5.5).
    package mutating func append(_ name: String, _ value: String) {
        name.keeping({ $0.isToken }, else: "-").withBytes { name in
            value.keeping({ $0.isFieldText }, else: " ").withBytes { value in
                append(checked: Field(name: name, value: value))
            }
        }
    }

    package mutating func append(contentsOf other: Headers) {
        lines += other.lines
        count += other.count
        nameLengths |= other.nameLengths
    }

    package mutating func reserve(bytes: Int) { lines.reserveCapacity(bytes) }

    /// For the parser, which has checked every byte.
    mutating func append(checked field: Field) {
        lines.append(addingCapacity: field.name.count + field.value.count + 4) { line in
            line.append(field.name)
            line.append(UInt8(ascii: ":"))
            line.append(UInt8(ascii: " "))
            line.append(field.value)
            line.append(.cr)
            line.append(.lf)
        }
        count += 1
        nameLengths |= 1 &<< UInt64(field.name.count)
    }

    /// The members of a comma-separated field, in lower case (RFC 9110 §5.6.1).
    func list(_ name: String) -> [String] { self[name]?.asciiLowercased.pieces(between: ",") ?? [] }

    @inline(__always)
    private func mayHave(_ name: String) -> Bool {
        nameLengths &>> UInt64(name.utf8.count) & 1 == 1
    }

    @inline(__always)
    func forEachLine(_ body: (Field, _ line: Bytes) -> Void) {
        lines.withUnsafeBufferPointer { lines in
            var rest = lines
            while let colon = rest.find(UInt8(ascii: ":")), let end = rest.find(.cr) {
                let field = Field(name: rest.part(..<colon), value: rest.part(colon + 2..<end))
                body(field, rest.part(..<(end + 2)))
                rest = rest.part((end + 2)...)
            }
        }
    }
}

extension OutputSpan<UInt8> {
    fileprivate mutating func append(_ bytes: Bytes) {
        withUnsafeMutableBufferPointer { buffer, count in
            count = buffer[count...].initialize(fromContentsOf: bytes)
        }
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
