/// Pixels that each name one of at most 256 colours, row by row from the top.
package struct IndexedImage: Hashable, Sendable {
    let width: Int
    let height: Int
    let indices: [UInt8]
    let palette: [Color]

    package init(width: Int, height: Int, indices: [UInt8], palette: [Color]) {
        precondition(width > 0 && height > 0 && indices.count == width * height)
        precondition((1...256).contains(palette.count))
        self.width = width
        self.height = height
        self.indices = indices
        self.palette = palette
    }
}
