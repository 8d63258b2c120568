import Glibc
private import WavecrestCImage
import WavecrestSystem

/// A cover picture, cut to a square and scaled to the size that a card shows.
///
/// Only these pixels leave the worker. The picture's own bytes are never passed on.
package struct Cover: Hashable, Sendable {
    package static let side = 264
    /// A picture of more pixels than this, such as one over 5000 × 5000, is not decoded.
    package static let mostPixels = 25_000_000
    package static let mostBytes = Metadata.mostBytes

    /// Rows of red, green and blue bytes.
    package let pixels: [UInt8]
}

extension Cover {
    /// Loads libjpeg the first time that it is read. A confined process cannot do that.
    static let hasJPEGLibrary = wavecrest_jpeg_load()

    private static let jpegMark = [UInt8](latin1: "\u{FF}\u{D8}\u{FF}")
    private static let pngMark = [UInt8](latin1: "\u{89}PNG")

    /// Decodes the JPEG or PNG in `bytes`, which may begin with the fields of a tag, such as a
    /// description. Nil if there is none, or if it is damaged or too large.
    init?(decoding bytes: [UInt8], loadJPEGLibrary: () throws -> Void) throws {
        let starts = [Self.jpegMark, Self.pngMark].compactMap { bytes[...].firstIndex(ofMark: $0) }
        guard let start = starts.min() else { return nil }
        let file = Array(bytes[start...])
        let image: wavecrest_image
        if file.starts(with: Self.jpegMark) {
            try loadJPEGLibrary()
            guard Self.hasJPEGLibrary else { throw Self.missingLibrary }
            image = wavecrest_jpeg_decode(file, file.count, Self.mostPixels, UInt32(Self.side))
        } else {
            image = wavecrest_png_decode(file, file.count, Self.mostPixels)
        }
        guard let decoded = image.pixels else { return nil }
        defer { free(decoded) }
        pixels = Self.middleSquare(of: decoded, width: Int(image.width), height: Int(image.height))
    }

    private static let missingLibrary = DecodeError(
        .decoderUnavailable,
        "The cover is a JPEG, and libjpeg is not installed. Install libjpeg62-turbo (on Ubuntu, "
            + "libjpeg-turbo8), or turn the cover off.")

    /// Each pixel of the result is the mean of those that it covers.
    private static func middleSquare(of image: UnsafePointer<UInt8>, width: Int, height: Int)
        -> [UInt8]
    {
        let square = min(width, height)
        func covered(by index: Int, along length: Int) -> Range<Int> {
            let margin = (length - square) / 2
            let first = margin + index * square / side
            return first..<max(margin + (index + 1) * square / side, first + 1)
        }
        var pixels: [UInt8] = []
        for row in 0..<side {
            let rows = covered(by: row, along: height)
            for column in 0..<side {
                let columns = covered(by: column, along: width)
                for component in 0..<3 {
                    var sum = 0
                    for y in rows {
                        for x in columns { sum += Int(image[3 * (y * width + x) + component]) }
                    }
                    pixels.append(UInt8(sum / (rows.count * columns.count)))
                }
            }
        }
        return pixels
    }
}

extension Cover: ByteCodable {
    package func write(to writer: inout ByteWriter) { writer.write(pixels) }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        pixels = try reader.readArray()
        try reader.require(pixels.count == 3 * Self.side * Self.side)
    }
}
