/// An opaque picture in full colour, such as a cover.
package struct Photo: Hashable, Sendable {
    let side: Int
    /// Rows of red, green and blue bytes.
    private let bytes: [UInt8]

    /// A square of `side` × `side` pixels.
    package init(side: Int, rgb bytes: [UInt8]) {
        precondition(side > 0 && bytes.count == 3 * side * side)
        self.side = side
        self.bytes = bytes
    }

    subscript(x: Int, y: Int) -> Color {
        let index = 3 * (y * side + x)
        return Color(red: bytes[index], green: bytes[index + 1], blue: bytes[index + 2])
    }

    var meanColor: Color {
        var sum = SIMD4<Double>.zero
        for y in 0..<side {
            for x in 0..<side { sum += self[x, y].components }
        }
        return Color(components: sum / Double(side * side))
    }

    /// A PNG file of it. Empty if memory has run out.
    var png: [UInt8] {
        let rgba = stride(from: 0, to: bytes.count, by: 3).flatMap { bytes[$0..<$0 + 3] + [255] }
        return rgba.withUnsafeBytes { try? PNGEncoder.encode(rgba: $0, width: side, height: side) }
            ?? []
    }
}
