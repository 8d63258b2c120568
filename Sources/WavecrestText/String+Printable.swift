extension String {
    /// One line, without what a terminal would obey, XML forbids, or would turn the text around.
    package var printable: String {
        replacingScalars {
            switch $0.value {
            case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: "\u{FFFD}"
            default: nil
            }
        }
    }

    package func replacingScalars(_ replacement: (Unicode.Scalar) -> String?) -> String {
        unicodeScalars.map { replacement($0) ?? String($0) }.joined()
    }
}

/// A user's text inside a message: quoted, short and printable.
package func quoted(_ text: some StringProtocol) -> String {
    let shown = String(String.UnicodeScalarView(text.unicodeScalars.prefix(60))).printable
    return "'\(shown)\(text.unicodeScalars.dropFirst(60).isEmpty ? "" : "…")'"
}

extension StringProtocol {
    package var trimmed: String {
        let tail = drop(while: \.isWhitespace)
        return tail.lastIndex { !$0.isWhitespace }.map { String(tail[...$0]) } ?? ""
    }
}
