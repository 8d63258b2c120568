extension StringProtocol {
    /// The text as one line that is safe to show. U+FFFD replaces each control character, each
    /// character that XML forbids, and each mark that would reverse the direction of the text.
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

/// A user's text for use in a message: in single quotes, printable, and cut after 60 characters.
package func quoted(_ text: some StringProtocol) -> String {
    let shown = String(String.UnicodeScalarView(text.unicodeScalars.prefix(60))).printable
    return "'\(shown)\(text.unicodeScalars.dropFirst(60).isEmpty ? "" : "…")'"
}

extension StringProtocol {
    /// Without the white space at either end.
    package var trimmed: String {
        let tail = drop(while: \.isWhitespace)
        return tail.lastIndex { !$0.isWhitespace }.map { String(tail[...$0]) } ?? ""
    }
}
