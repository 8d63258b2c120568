import WavecrestSystem

/// Header fields in order, with names that ignore case. None ever holds CR, LF or NUL.
///
/// The fields are stored in their wire format, so that parsing and writing a head allocates no
/// strings.
package struct Headers: Sendable, Equatable, ExpressibleByDictionaryLiteral {
    /// One field. It points into the headers' storage, so it must not outlive the call that it is
    /// passed to.
    struct Field {
        let name: Bytes
        let value: Bytes
    }

    /// A line of `Name: value` and CRLF for each field.
    private(set) var lines: [UInt8] = []
    private(set) var count = 0
    /// A small Bloom filter of the names, so that most lookups of an absent field need no search.
    private var nameBits: UInt64 = 0

    package init() {}

    package init(dictionaryLiteral elements: (String, String)...) {
        for (name, value) in elements { append(name, value) }
    }

    /// Repeated fields are joined by commas (RFC 9110 §5.3). Setting replaces them all.
    package subscript(name: String) -> String? {
        get {
            guard mayHave(name) else { return nil }
            var joined: String?
            forEachField { field in
                guard field.name.equalsIgnoringCase(name) else { return }
                joined = joined.map { "\($0), \(field.value.text)" } ?? field.value.text
            }
            return joined
        }
        set {
            var unplaced = newValue
            if mayHave(name) {
                var others = Headers()
                forEachField { field in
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
        let isAppended = name.withBytes { name in
            value.withBytes { value in
                guard name.allSatisfy({ $0.isToken }), value.allSatisfy({ $0.isFieldText }) else {
                    return false
                }
                append(checked: Field(name: name, value: value))
                return true
            }
        }
        if !isAppended {
            append(name.keeping(\.isToken, else: "-"), value.keeping(\.isFieldText, else: " "))
        }
    }

    package mutating func append(contentsOf other: Headers) {
        lines += other.lines
        count += other.count
        nameBits |= other.nameBits
    }

    package mutating func reserve(bytes: Int) { lines.reserveCapacity(bytes) }

    /// Appends a field without cleaning it. Only the parser uses this, after checking every byte.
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
        nameBits |= Self.bit(of: field.name)
    }

    /// The members of a comma-separated field, in lower case (RFC 9110 §5.6.1).
    func list(_ name: String) -> [String] { self[name]?.asciiLowercased.pieces(between: ",") ?? [] }

    func removing(namesOf other: Headers) -> Headers {
        guard nameBits & other.nameBits != 0 else { return self }
        var rest = self
        other.forEachField { field in rest[field.name.text] = nil }
        return rest
    }

    @inline(__always)
    private func mayHave(_ name: String) -> Bool { nameBits & name.withBytes(Self.bit) != 0 }

    @inline(__always)
    private static func bit(of name: Bytes) -> UInt64 {
        1 &<< (name.count &+ Int(name.first?.lowercased ?? 0))
    }

    @inline(__always)
    func forEachField(_ body: (Field) -> Void) {
        lines.withUnsafeBufferPointer { lines in
            var rest = lines
            while let colon = rest.firstIndex(ofByte: UInt8(ascii: ":")),
                let end = rest.firstIndex(ofByte: .cr)
            {
                body(Field(name: rest.part(..<colon), value: rest.part(colon + 2..<end)))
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
    fileprivate func keeping(_ isAllowed: (UInt8) -> Bool, else filler: Unicode.Scalar) -> String {
        String(
            decoding: utf8.map { isAllowed($0) ? $0 : .init(ascii: filler) }, as: UTF8.self)
    }
}
