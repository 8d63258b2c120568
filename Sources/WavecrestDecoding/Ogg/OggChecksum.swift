/// The CRC-32 of an Ogg page: polynomial 0x04C11DB7, most significant bit first, starting from 0.
enum OggChecksum {
    /// Eight tables, to take eight bytes at a step. Table k is for a byte with k more after it.
    private static let tables: [UInt32] = (0..<2048).map { (index: Int) -> UInt32 in
        let (followers, byte) = index.quotientAndRemainder(dividingBy: 256)
        var sum = UInt32(byte) << 24
        for _ in 0..<8 * (followers + 1) {
            sum = sum.leadingZeroBitCount > 0 ? sum << 1 : sum << 1 ^ 0x04C1_1DB7
        }
        return sum
    }

    static func isRight(_ page: consuming [UInt8]) -> Bool {
        guard page.count >= 27 else { return false }
        let stated = page.number(at: 22, width: 4, bigEndian: false)
        for index in 22..<26 { page[index] = 0 }
        return of(page) == stated
    }

    static func of(_ bytes: [UInt8]) -> UInt32 {
        let tables = Self.tables.span
        let raw = bytes.span.bytes
        var sum: UInt32 = 0
        for index in 0..<bytes.count / 8 {
            let eight = raw.unsafeLoadUnaligned(fromByteOffset: index &* 8, as: UInt64.self)
            let word = eight.bigEndian ^ UInt64(sum) << 32
            sum = 0
            for place in 0..<8 {
                let byte = UInt8(truncatingIfNeeded: word >> (place * 8))
                sum ^= tables[unchecked: place * 256 + Int(byte)]
            }
        }
        for byte in bytes.suffix(bytes.count % 8) {
            sum = sum << 8 ^ tables[Int(sum >> 24) ^ Int(byte)]
        }
        return sum
    }
}
