// HTTP is parsed as bytes and not as Swift characters, which would merge a delimiter with a
// combining accent that follows it.

import WavecrestSystem

typealias Bytes = UnsafeBufferPointer<UInt8>

extension UInt8 {
    static var cr: UInt8 { 13 }
    static var lf: UInt8 { 10 }

    var isBlank: Bool { self == 32 || self == 9 }
    var isDigit: Bool { self &- 48 < 10 }
    var isAlphanumeric: Bool { isDigit || (self | 32) &- 97 < 26 }
    var lowercased: UInt8 { self &- 65 < 26 ? self | 32 : self }

    /// RFC 9110 §5.6.2.
    var isToken: Bool { isAlphanumeric || self == 45 || isAny(of: "!#$%&'*+.^_`|~") }

    /// RFC 9110 §5.5.
    var isFieldText: Bool { self >= 32 ? self != 127 : self == 9 }

    func isAny(of set: StaticString) -> Bool { set.withUTF8Buffer { $0.contains(self) } }
}

extension Bytes {
    func part(_ range: some RangeExpression<Int>) -> Bytes { Bytes(rebasing: self[range]) }

    var trimmed: Bytes {
        var start = 0
        var end = count
        while start < end, self[start].isBlank { start += 1 }
        while start < end, self[end - 1].isBlank { end -= 1 }
        return part(start..<end)
    }

    var text: String { String(decoding: self, as: UTF8.self) }

    @inline(__always)
    func equalsIgnoringCase(_ other: String) -> Bool {
        count == other.utf8.count
            && other.withBytes { other in
                indices.allSatisfy { self[$0].lowercased == other[$0].lowercased }
            }
    }

    /// The first line without its CRLF, or `nil` until it is whole. With CRLF it must fit `limit`.
    func firstLine(limit: Int, else tooLong: @autoclosure () -> HTTPError) throws(HTTPError)
        -> Bytes?
    {
        guard let end = part(..<Swift.min(count, limit)).firstIndex(ofByte: .lf) else {
            if count >= limit { throw tooLong() }
            return nil
        }
        // RFC 9112 §2.2 allows a bare LF as a line end. Refuse it: a proxy in front might split the
        // lines differently, which enables request smuggling.
        guard end > 0, self[end - 1] == .cr else {
            throw .malformed("A line of the request ends in a bare LF. End each line with CRLF.")
        }
        return part(..<(end - 1))
    }
}

extension String {
    @inline(__always)
    func withBytes<Value>(_ body: (Bytes) -> Value) -> Value {
        var text = self
        return text.withUTF8(body)
    }

    func equalsIgnoringCase(_ other: String) -> Bool { withBytes { $0.equalsIgnoringCase(other) } }

    /// Unlike `lowercased()`, this cannot turn a Kelvin sign into the k of `chunked`.
    var asciiLowercased: String { String(decoding: utf8.map(\.lowercased), as: UTF8.self) }

    /// The trimmed, non-empty pieces between separators that stand outside quotes.
    func pieces(between separator: Unicode.Scalar) -> [String] {
        withBytes { bytes in
            var isQuoted = false
            let pieces = bytes.split { byte in
                if byte == UInt8(ascii: "\"") { isQuoted.toggle() }
                return byte == UInt8(ascii: separator) && !isQuoted
            }
            return pieces.map { Bytes(rebasing: $0).trimmed.text }.filter { !$0.isEmpty }
        }
    }
}

extension Int {
    /// One or more decimal digits and nothing else. A number too large to hold is `Int.max`.
    init?(digits: some Collection<UInt8>) {
        guard !digits.isEmpty, digits.allSatisfy(\.isDigit) else { return nil }
        self = Int(String(decoding: digits, as: UTF8.self)) ?? .max
    }
}
