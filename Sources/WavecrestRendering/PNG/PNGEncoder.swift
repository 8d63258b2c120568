private import WavecrestCPNG

/// Writes pixels as PNG.
///
/// A waveform's rows are much like the one above, so the filter Up leaves runs of zeros, and zlib
/// need only look for runs. That is four times as fast as libpng's defaults.
enum PNGEncoder {
    static func encode(_ image: IndexedImage) throws(RenderingError) -> [UInt8] {
        let bytes = image.indices.withUnsafeBytes {
            write($0, width: image.width, height: image.height, palette: image.palette)
        }
        guard let bytes else { throw .outOfMemory }
        return bytes
    }

    /// Takes rows of red, green, blue and alpha bytes. An opaque image may leave the alpha out.
    static func encode(
        rgba: UnsafeRawBufferPointer, width: Int, height: Int
    ) throws(RenderingError) -> [UInt8] {
        guard let bytes = write(rgba, width: width, height: height, palette: []) else {
            throw .outOfMemory
        }
        return bytes
    }

    private static func write(
        _ pixels: UnsafeRawBufferPointer, width: Int, height: Int, palette: [Color]
    ) -> [UInt8]? {
        let colors = palette.map { png_color(red: $0.red, green: $0.green, blue: $0.blue) }
        let alphaCount = palette.lastIndex { $0.alpha < 255 }.map { $0 + 1 } ?? 0
        var output: [UInt8] = []
        let succeeded = withUnsafeMutablePointer(to: &output) { output in
            wavecrest_png_write(
                pixels.baseAddress?.assumingMemoryBound(to: UInt8.self), Int32(width),
                Int32(height),
                pixels.count / height, colors, palette.map(\.alpha), Int32(colors.count),
                Int32(alphaCount), PNG_FILTER_UP, output
            ) { png, bytes, count in
                png_get_io_ptr(png).assumingMemoryBound(to: [UInt8].self).pointee
                    .append(contentsOf: UnsafeBufferPointer(start: bytes, count: count))
            }
        }
        return succeeded ? output : nil
    }
}
