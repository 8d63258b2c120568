import WavecrestRendering

/// Pixels that are painted over, with no blending. What falls outside is dropped.
struct Bitmap {
    /// The digits and the colon, 5 pixels wide and 8 high. Each byte is a row, the top one first.
    private static let glyphs: [Character: UInt64] = [
        "0": 0x0E11_1111_1111_110E, "1": 0x040C_1404_0404_041F, "2": 0x0E11_0102_0408_101F,
        "3": 0x0E11_0106_0101_110E, "4": 0x0206_0A12_121F_0202, "5": 0x1F10_101E_0101_110E,
        "6": 0x0608_101E_1111_110E, "7": 0x1F01_0202_0404_0808, "8": 0x0E11_110E_1111_110E,
        "9": 0x0E11_1111_0F01_020C, ":": 0x0000_0404_0004_0400,
    ]

    private let width: Int
    private let height: Int
    private var indices: [UInt8]
    private var palette: [Color]
    private var ink: UInt8 = 0

    init(width: Int, height: Int, background: Color) {
        self.width = width
        self.height = height
        indices = [UInt8](repeating: 0, count: width * height)
        palette = [background]
    }

    /// Chooses the colour to paint with. There can be 256 in all.
    mutating func use(_ color: Color) {
        if !palette.contains(color) { palette.append(color) }
        ink = UInt8(palette.firstIndex(of: color) ?? 0)
    }

    /// Fills some columns from one row to another, which may lie above or below it.
    mutating func fill(x: ClosedRange<Int>, between one: Int, _ other: Int) {
        let columns = Range(x).clamped(to: 0..<width)
        for y in (min(one, other)..<max(one, other) + 1).clamped(to: 0..<height) {
            for x in columns { indices[y * width + x] = ink }
        }
    }

    /// Writes seconds as `01:05` or `02:01:05`, unless that would begin left of the picture.
    mutating func write(time: Int, center: Int, top: Int) {
        let fields = (time < 3600 ? [] : [time / 3600]) + [time / 60 % 60, time % 60]
        let text = fields.map { $0 < 10 ? "0\($0)" : "\($0)" }.joined(separator: ":")
        let left = center - 3 * text.count + 1
        guard left >= 0 else { return }
        for (place, character) in text.enumerated() {
            let glyph = Self.glyphs[character] ?? 0
            for bit in 0..<64 where glyph >> bit & 1 == 1 {
                let x = left + 6 * place + 4 - bit % 8
                let y = top + 7 - bit / 8
                fill(x: x...x, between: y, y)
            }
        }
    }

    /// Alpha keeps seven bits, as in audiowaveform's pictures: `80` comes out as `81`.
    func png() throws(RenderingError) -> [UInt8] {
        let colors = palette.map { color in
            var color = color
            color.alpha = color.alpha & 0xFE | color.alpha >> 7
            return color
        }
        return try IndexedImage(width: width, height: height, indices: indices, palette: colors)
            .truecolorPNG()
    }
}
