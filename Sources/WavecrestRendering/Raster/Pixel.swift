/// `0xAARRGGBB`, with the colour multiplied by the alpha.
typealias Pixel = UInt32

extension Pixel {
    init(_ color: Color) {
        let rgb = Pixel(color.red) << 16 | Pixel(color.green) << 8 | Pixel(color.blue)
        self = (0xFF00_0000 | rgb).scaled(by: UInt32(color.alpha))
    }

    var color: Color {
        let alpha = self >> 24
        func channel(_ shift: UInt32) -> UInt8 {
            let value = self >> shift & 255
            return UInt8(
                clamping: alpha == 255 || alpha == 0 ? value : (value * 255 + alpha / 2) / alpha)
        }
        return Color(red: channel(16), green: channel(8), blue: channel(0), alpha: UInt8(alpha))
    }

    /// Each channel times `factor` / 255, rounded. Two channels share each multiplication.
    @inline(__always)
    func scaled(by factor: UInt32) -> Pixel {
        func pair(_ channels: UInt32) -> UInt32 {
            let product = (channels & 0x00FF_00FF) &* factor &+ 0x0080_0080
            return (product &+ (product >> 8 & 0x00FF_00FF)) >> 8 & 0x00FF_00FF
        }
        return pair(self) | pair(self >> 8) << 8
    }

    @inline(__always)
    func over(_ backdrop: Pixel) -> Pixel { self &+ backdrop.scaled(by: 255 &- self >> 24) }
}

extension Paint {
    /// The gradient at the centre of each of so many pixels.
    func pixels(count: Int) -> [Pixel] {
        let stops = drawnStops
        var next = 0
        return (0..<count).map { index in
            let offset = (Double(index) + 0.5) / Double(count)
            while next < stops.count && stops[next].offset <= offset { next += 1 }
            return Pixel(Self.color(at: offset, in: stops, before: next))
        }
    }
}
