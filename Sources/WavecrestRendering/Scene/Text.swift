import WavecrestText

/// Which part of a text lies at its point.
public struct TextAnchor: Hashable, Sendable {
    /// How much of the text's width lies to the left of the point.
    let share: Double

    /// The text begins at its point.
    public static let left = TextAnchor(share: 0)
    /// The text is centred on its point.
    public static let center = TextAnchor(share: 0.5)
    /// The text ends at its point.
    public static let right = TextAnchor(share: 1)
}

struct Text: Hashable, Sendable {
    var string: String
    var origin: Point
    var anchor: TextAnchor
    var size: Double
    var color: Color
    var isBold = false

    /// How much wider bold text is than `width(of:size:)` says.
    static let boldWidth = 1.12

    /// Room enough for a string in a wide sans-serif face.
    ///
    /// An SVG is laid out without knowing its viewer's fonts, so this is an estimate. The PNG back
    /// end narrows any text that turns out wider.
    static func width(of string: String, size: Double = 10) -> Double {
        string.unicodeScalars.reduce(0) { $0 + advance(of: $1) } * size
    }

    /// Shortened with an ellipsis to fit a width; empty if nothing of it would be left.
    static func fitting(_ string: String, in room: Double, size: Double = 10) -> String {
        guard width(of: string, size: size) > room else { return string }
        var used = width(of: "…", size: size)
        let kept = string.prefix {
            used += width(of: String($0), size: size)
            return used <= room
        }
        return kept.isEmpty ? "" : kept.trimmed + "…"
    }

    /// One line, without the characters that XML forbids, and spaced as SVG would space it.
    static func printable(_ string: String) -> String {
        let words = string.unicodeScalars.split {
            switch $0.value {
            case ...0x20, 0x7F...0x9F, 0x2028, 0x2029, 0xFFFE, 0xFFFF: true
            default: false
            }
        }
        return words.map { String($0) }.joined(separator: " ")
    }

    private static func advance(of scalar: Unicode.Scalar) -> Double {
        switch scalar {
        case "i", "j", "l", "I", "J", "'": 0.3
        case " ", ".", ",", ":", ";", "|": 0.34
        case "f", "r", "t", "-", "(", ")", "[", "]", "/", "!": 0.41
        case "c", "s", "z": 0.55
        case "m", "w", "M", "W", "@", "%", "…": 1
        case "a"..."z", "0"..."9", "\u{DF}"..."\u{FF}": 0.64
        case "\u{300}"..."\u{36F}", "\u{200B}"..."\u{200F}", "\u{FE00}"..."\u{FE0F}": 0
        case "\u{590}"..."\u{6FF}": 0.6
        case "\u{1F000}"..."\u{1FFFF}", "\u{2600}"..."\u{27BF}": 1.3
        case "\u{2E80}"...: 1.02
        default: 0.76
        }
    }
}
