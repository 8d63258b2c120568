/// An sRGB colour with an opacity.
///
///     let blue = Color(rgb: 0x2F7CF6).opacity(0.5)
///     let typed = Color("tomato") ?? .black
public struct Color: Hashable, Sendable {
    /// From 0 to 255.
    public var red: UInt8
    /// From 0 to 255.
    public var green: UInt8
    /// From 0 to 255.
    public var blue: UInt8
    /// From 0, which is clear, to 255.
    public var alpha: UInt8

    /// The components are not multiplied by `alpha`.
    public init(red: UInt8, green: UInt8, blue: UInt8, alpha: UInt8 = 255) {
        self.red = red
        self.green = green
        self.blue = blue
        self.alpha = alpha
    }

    /// An opaque colour written as `0xRRGGBB`.
    public init(rgb: UInt32) {
        self.init(
            red: UInt8(rgb >> 16 & 255), green: UInt8(rgb >> 8 & 255), blue: UInt8(rgb & 255))
    }

    /// Reads 3, 4, 6 or 8 hex digits with or without `#`, a CSS colour name, or `transparent`.
    public init?(_ text: some StringProtocol) {
        let word = text.drop(while: \.isWhitespace).lowercased()
        let trimmed = word.dropLast(word.reversed().prefix(while: \.isWhitespace).count)
        if let named = Self.named[String(trimmed.filter { !"-_ ".contains($0) })] {
            self = named
            return
        }
        let written = trimmed.dropFirst(trimmed.first == "#" ? 1 : 0)
        var digits = written.compactMap { $0.isASCII ? $0.hexDigitValue : nil }
        guard digits.count == written.count else { return nil }
        if digits.count <= 4 { digits = digits.flatMap { [$0, $0] } }
        if digits.count == 6 { digits += [15, 15] }
        guard digits.count == 8 else { return nil }
        func byte(_ index: Int) -> UInt8 { UInt8(digits[2 * index] << 4 | digits[2 * index + 1]) }
        self.init(red: byte(0), green: byte(1), blue: byte(2), alpha: byte(3))
    }

    /// This colour with its opacity multiplied by a factor from 0 to 1.
    public func opacity(_ factor: Double) -> Color {
        var color = self
        color.alpha = UInt8((Double(alpha) * factor.clamped(0, 1)).rounded())
        return color
    }

    /// Wholly clear. In a gradient it takes the hue of its neighbours.
    public static let transparent = Color(red: 0, green: 0, blue: 0, alpha: 0)
    /// Opaque black.
    public static let black = Color(rgb: 0x000000)
    /// Opaque white.
    public static let white = Color(rgb: 0xFFFFFF)
    /// The default for what has been played: a blue that reads on light and dark pages.
    public static let played = Color(rgb: 0x2F7CF6)
    /// The default for what has not been played: a grey that lets the page show through a little,
    /// so that its contrast is about 3:1 on both white and black.
    public static let unplayed = Color(rgb: 0x74787F).opacity(0.8)
    /// The default for markers.
    public static let marker = Color(rgb: 0xF59E0B)
}

extension Color {
    /// The colour for axes drawn on this background. For a clear background, it is a grey that
    /// shows on both light and dark pages.
    package var ink: Color {
        Color(rgb: alpha < 128 ? 0x767C86 : isLight ? 0x4B5059 : 0xC3C8D0)
    }

    /// As CSS writes it: `#rrggbb`, and two more digits unless it is opaque.
    package var hex: String {
        let bytes = [red, green, blue] + (alpha < 255 ? [alpha] : [])
        return "#" + String(bytes.reduce(1) { $0 << 8 | Int($1) }, radix: 16).dropFirst()
    }

    /// From 0 to 255.
    var brightness: Double { 0.299 * Double(red) + 0.587 * Double(green) + 0.114 * Double(blue) }

    var isLight: Bool { brightness > 140 }

    var opaque: Color { Color(red: red, green: green, blue: blue) }

    var components: SIMD4<Double> { SIMD4<Double>(SIMD4(red, green, blue, alpha)) / 255 }

    init(components: SIMD4<Double>) {
        func byte(_ value: Double) -> UInt8 { UInt8((value.clamped(0, 1) * 255).rounded()) }
        self.init(
            red: byte(components.x), green: byte(components.y), blue: byte(components.z),
            alpha: byte(components.w))
    }

    func mixed(with other: Color, by share: Double) -> Color {
        Color(components: components + (other.components - components) * share)
    }
}
