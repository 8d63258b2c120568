extension StringProtocol {
    /// The text as the content of an XML or HTML element, or as the value of a quoted attribute.
    ///
    /// XML has no way to write most control characters, so make a user's text `printable` first.
    package var xmlEscaped: String {
        replacingScalars {
            switch $0 {
            case "&": "&amp;"
            case "<": "&lt;"
            case ">": "&gt;"
            case "\"": "&quot;"
            case "'": "&#39;"
            default: nil
            }
        }
    }

    /// The text as one part of a URL, such as a query value: `a b/é` becomes `a%20b%2F%C3%A9`.
    ///
    /// Letters, digits and `-._~` stay as they are (RFC 3986 §2.3), and so do the given marks.
    package func percentEncoded(alsoKeeping marks: String = "") -> String {
        percentEncoded { byte in
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9", "-", ".", "_", "~": true
            default: marks.utf8.contains(byte)
            }
        }
    }

    /// Writes each byte of its UTF-8 as `%XX`, except those that `isKept` accepts.
    package func percentEncoded(keeping isKept: (UInt8) -> Bool) -> String {
        utf8.percentEncoded(keeping: isKept)
    }
}

extension Sequence<UInt8> {
    /// Writes each byte as `%XX` (RFC 3986 §2.1), except those that `isKept` accepts.
    package func percentEncoded(keeping isKept: (UInt8) -> Bool) -> String {
        let encoded = flatMap { byte in
            isKept(byte)
                ? [byte]
                : Array(((byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)).utf8)
        }
        return String(decoding: encoded, as: UTF8.self)
    }
}
