/// Puts the packets of one Ogg stream together from its pages, which the survey has checked.
final class OggPacketReader {
    private let cursor: SpliceCursor
    /// A page's fixed fields, then the sizes of its segments.
    private var header = [UInt8](repeating: 0, count: 27 + 255)
    private var segments = 0..<0
    private(set) var packet = [UInt8](repeating: 0, count: 1 << 16)

    /// Whether the last packet came from the last page.
    private(set) var isOnLastPage = false

    init(_ cursor: SpliceCursor) { self.cursor = cursor }

    /// The size of the next packet, which is in `packet` if it fits. Nil at the end.
    func next() -> Int? {
        var size = 0
        while let length = nextSegment() {
            let start = min(size, packet.count - length)
            packet.withUnsafeMutableBytes {
                _ = cursor.read(into: $0.baseAddress?.advanced(by: start), count: length)
            }
            size += length
            if length < 255 { return size }
        }
        return nil
    }

    private func nextSegment() -> Int? {
        while segments.isEmpty {
            guard cursor.read(into: &header, count: 27) == 27 else { return nil }
            let count = Int(header[26])
            header.withUnsafeMutableBytes {
                _ = cursor.read(into: $0.baseAddress?.advanced(by: 27), count: count)
            }
            segments = 27..<27 + count
            let end = segments.reduce(cursor.position) { $0 + Int(header[$1]) }
            isOnLastPage = end >= cursor.size
        }
        return Int(header[segments.removeFirst()])
    }
}
