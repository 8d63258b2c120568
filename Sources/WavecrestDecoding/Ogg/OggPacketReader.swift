/// Puts the packets of one Ogg stream together from its pages, which the survey has checked.
///
/// A packet that has lost its start or its end to a missing page is passed over.
final class OggPacketReader {
    /// The facts in a page's header (RFC 3533, section 6).
    struct Page {
        /// Where it starts, in the cursor's bytes.
        var offset = 0
        /// The codec's time at the end of the last packet that ends in this page.
        var granule: Int?
        var sequence = -1
        /// Whether its first bytes belong to a packet that began in the page before.
        var continuesPacket = false
        var followsMissingPage = false
    }

    private static let headerSize = 27

    /// The page in which the last packet ended.
    private(set) var page = Page()

    private let cursor: SpliceCursor
    /// The current page: its header, the sizes of its segments, and the segments.
    private let bytes = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 27 + 255 + 255 * 255)
    /// Where the sizes of the segments that are still to be read lie in `bytes`.
    private var segments = 0..<0
    /// Where the next segment starts in `bytes`.
    private var position = 0
    /// Room for a packet that runs over several pages. It grows as needed.
    private var joined = BlockBuffer<UInt8>(frames: 1 << 13, channelCount: 1)

    init(_ cursor: SpliceCursor) { self.cursor = cursor }

    deinit { bytes.deallocate() }

    /// The next packet, which stays valid until the next call. Nil at the end.
    func next() -> UnsafeBufferPointer<UInt8>? {
        var joinedCount = 0
        var hasLostStart = false
        while true {
            if segments.isEmpty {
                guard readPage() else { return nil }
                if !page.continuesPacket || page.followsMissingPage { joinedCount = 0 }
                hasLostStart = page.continuesPacket && joinedCount == 0
                continue
            }
            let (part, isLastPart) = takePart()
            if hasLostStart {
                hasLostStart = false
            } else if isLastPart, joinedCount == 0 {
                return part
            } else {
                joinedCount = join(part, at: joinedCount)
                if isLastPart { return UnsafeBufferPointer(joined.prefix(joinedCount)) }
            }
        }
    }

    /// Gives the new size of the joined packet. Only a packet of tags can pass the limit.
    private func join(_ part: UnsafeBufferPointer<UInt8>, at offset: Int) -> Int {
        let end = offset + part.count
        guard end <= Metadata.mostBytes else { return offset }
        if end > joined.frames {
            let larger = BlockBuffer<UInt8>(frames: 2 * end, channelCount: 1)
            _ = larger.samples.update(fromContentsOf: joined.prefix(offset))
            joined = larger
        }
        _ = joined.samples[offset...].update(fromContentsOf: part)
        return end
    }

    /// The segments of one packet in this page. One of under 255 bytes ends the packet.
    private func takePart() -> (bytes: UnsafeBufferPointer<UInt8>, endsPacket: Bool) {
        let start = position
        var length = 255
        while length == 255, let index = segments.popFirst() {
            length = Int(bytes[index])
            position += length
        }
        return (UnsafeBufferPointer(rebasing: bytes[start..<position]), length < 255)
    }

    private func readPage() -> Bool {
        func read(_ range: Range<Int>) -> Bool {
            let target = bytes.baseAddress?.advanced(by: range.lowerBound)
            return cursor.read(into: target, count: range.count) == range.count
        }
        let offset = cursor.position
        guard read(0..<Self.headerSize) else { return false }
        let sizes = Self.headerSize..<Self.headerSize + Int(bytes[26])
        guard read(sizes) else { return false }
        let bodySize = sizes.reduce(0) { $0 + Int(bytes[$1]) }
        guard read(sizes.upperBound..<sizes.upperBound + bodySize) else { return false }

        let header = UnsafeRawBufferPointer(bytes)
        let granule = header.loadUnaligned(fromByteOffset: 6, as: Int.self)
        let sequence = Int(header.loadUnaligned(fromByteOffset: 18, as: UInt32.self))
        page = Page(
            offset: offset, granule: granule == -1 || granule.magnitude > 1 << 56 ? nil : granule,
            sequence: sequence, continuesPacket: bytes[5] & 1 != 0,
            followsMissingPage: page.sequence >= 0 && sequence > page.sequence + 1)
        segments = sizes
        position = sizes.upperBound
        return true
    }
}
