extension Scene {
    /// The longest side that a PNG can have.
    public static let maximumPixelsPerSide = 32_000

    /// The scene as a PNG file, with `scale` pixels to a point. What moves in SVG stands still.
    public func png(scale: Double = 1) throws(RenderingError) -> [UInt8] {
        try png(scale: scale, allowance: .infinity)
    }

    /// Gives up before the outlines of its shapes come to more than `allowance` pixels.
    package func png(scale: Double, allowance: Double) throws(RenderingError) -> [UInt8] {
        let sides = [size.width, size.height].map { ($0 * scale).rounded() }
        guard scale > 0, sides.allSatisfy({ $0 >= 1 && $0 <= Double(Self.maximumPixelsPerSide) })
        else {
            throw .invalidSize
        }
        let width = Int(sides[0])
        let height = Int(sides[1])
        let layers = layers
        if layers.count == 1, case .image(let image, Rect(size)) = layers[0].kind,
            image.width == width, image.height == height
        {
            return try PNGEncoder.encode(image)
        }

        let canvas = try Canvas(size: size, width: width, height: height)
        canvas.allowance = allowance
        try canvas.draw(layers)
        let pixels = canvas.pixels
        defer { withExtendedLifetime(canvas) {} }
        if let image = IndexedImage(reducing: UnsafeBufferPointer(pixels), width: width) {
            return try PNGEncoder.encode(image)
        }
        var (last, converted): (UInt32, UInt32) = (0, 0)
        for index in 0..<pixels.count {
            if pixels[index] != last {
                last = pixels[index]
                converted = last.color.rgba
            }
            pixels[index] = converted
        }
        return try PNGEncoder.encode(
            rgba: UnsafeRawBufferPointer(pixels), width: width, height: height)
    }
}

extension Color {
    /// The word whose bytes lie in memory as PNG wants them.
    fileprivate var rgba: UInt32 {
        (UInt32(red) << 24 | UInt32(green) << 16 | UInt32(blue) << 8 | UInt32(alpha)).bigEndian
    }
}
