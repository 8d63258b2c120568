import WavecrestSystem
import WavecrestText

/// The `name=value&…` part of a URL, as HTML forms and `URLSearchParams` write it.
package enum Query {
    /// The pairs in order. `+` is a space, and a name without `=` has an empty value.
    package static func parse(
        _ query: Substring
    ) throws(HTTPError) -> [(name: String, value: String)] {
        try query.utf8.split(separator: UInt8(ascii: "&")).map { pair throws(HTTPError) in
            let equals = pair.firstIndex(of: UInt8(ascii: "=")) ?? pair.endIndex
            return (try decode(pair[..<equals]), try decode(pair[equals...].dropFirst()))
        }
    }

    /// Percent-encodes all but the unreserved characters (RFC 3986 §2.3).
    package static func encode(_ text: String) -> String {
        text.percentEncoded()
    }

    /// RFC 3986 §2.1.
    private static func decode(_ encoded: Substring.UTF8View) throws(HTTPError) -> String {
        guard encoded.contains(where: { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") }) else {
            return String(Substring(encoded))
        }
        var bytes: [UInt8] = []
        var rest = encoded.makeIterator()
        while let byte = rest.next() {
            guard byte == UInt8(ascii: "%") else {
                bytes.append(byte == UInt8(ascii: "+") ? 32 : byte)
                continue
            }
            guard let high = rest.next()?.hexValue, let low = rest.next()?.hexValue else {
                throw .malformed(
                    "The query has a % without two hex digits after it. Write a percent sign as %25."
                )
            }
            bytes.append(high << 4 | low)
        }
        guard let text = String(validating: bytes, as: UTF8.self) else {
            throw .malformed("The query is not valid text. Percent-encode it as UTF-8.")
        }
        return text
    }
}
