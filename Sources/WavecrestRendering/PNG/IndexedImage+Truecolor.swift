extension IndexedImage {
    /// The image as a PNG with no palette: RGB, or RGBA if any colour of the palette is translucent.
    package func truecolorPNG() throws(RenderingError) -> [UInt8] {
        let width = palette.allSatisfy { $0.alpha == 255 } ? 3 : 4
        let colors = palette.map { SIMD4($0.red, $0.green, $0.blue, $0.alpha) }
        // Four bytes are stored for each pixel, of which the next pixel may overwrite the last.
        var pixels = [UInt8](repeating: 0, count: indices.count * width + 1)
        pixels.withUnsafeMutableBytes { bytes in
            for (place, index) in indices.enumerated() {
                bytes.storeBytes(
                    of: colors[Int(index)], toByteOffset: place * width, as: SIMD4<UInt8>.self)
            }
        }
        pixels.removeLast()
        return try pixels.withUnsafeBufferPointer { pixels throws(RenderingError) in
            try PNGEncoder.encode(
                rgba: UnsafeRawBufferPointer(pixels), width: self.width, height: height)
        }
    }
}
