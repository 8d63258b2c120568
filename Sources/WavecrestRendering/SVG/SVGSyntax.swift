import WavecrestText

/// Values as SVG writes them.
enum SVGSyntax {
    /// The shortest form with at most `places` decimals.
    static func number(_ value: Double, places: Int = 2) -> String {
        var unit = (0..<places).reduce(1) { unit, _ in unit * 10 }
        let scaled = Int((value.drawable * Double(unit)).rounded())
        var text = (scaled < 0 ? "-" : "") + String(abs(scaled) / unit)
        var fraction = abs(scaled) % unit
        if fraction > 0 { text += "." }
        while fraction > 0 {
            unit /= 10
            text += String(fraction / unit)
            fraction %= unit
        }
        return text
    }

    /// A colour as an attribute, with another for its opacity if it needs one.
    static func color(_ color: Color, as name: String, opacity: String) -> String {
        let hue = " \(name)=\"\(color.opaque.hex)\""
        return color.alpha == 255
            ? hue : hue + " \(opacity)=\"\(number(color.components.w, places: 3))\""
    }

    static func frame(_ rect: Rect) -> String {
        " x=\"\(number(rect.x))\" y=\"\(number(rect.y))\""
            + " width=\"\(number(rect.width))\" height=\"\(number(rect.height))\""
    }

    static func data(_ path: Path) -> String {
        func pair(_ point: Point) -> String { "\(number(point.x)) \(number(point.y))" }
        var text = ""
        var pen: Point?
        for step in path.steps {
            switch step {
            case .move(let point):
                text += "M" + pair(point)
                pen = point
            case .line(let point):
                text +=
                    point.y == pen?.y
                    ? "H" + number(point.x)
                    : point.x == pen?.x ? "V" + number(point.y) : "L" + pair(point)
                pen = point
            case .curve(let first, let second, let end):
                text += "C\(pair(first)) \(pair(second)) \(pair(end))"
                pen = end
            case .close:
                text += "Z"
                pen = nil
            }
        }
        return text
    }

    /// A user's text, made safe as the content of an element or in a quoted attribute.
    static func escaped(_ string: String) -> String { Text.printable(string).xmlEscaped }

    /// An id that is a hash (FNV-1a) of the definition. When several SVGs are inlined in one page,
    /// their ids then collide only where the definitions are the same.
    static func id(for definition: String) -> String {
        let hash = definition.utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
            ($0 ^ UInt64($1)) &* 0x100_0000_01B3
        }
        return "w" + String(hash, radix: 36)
    }
}
