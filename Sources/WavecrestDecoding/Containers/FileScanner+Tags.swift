/// The tags that programs put before, after and between audio, whatever its format.
extension FileScanner {
    /// The size of the ID3 or APE tag at `offset`.
    func tagLength(at offset: Int) -> Int? {
        let start = word(at: offset) >> 8
        guard start == 0x49_4433 || start == 0x54_4147 || start == 0x41_5045 else { return nil }
        let head = bytes(at: offset, count: 32)
        if head.has("TAG") { return 128 }
        if head.has("APETAGEX") {
            let isHeader = head.number(at: 23) & 0x20 != 0
            return 32 + (isHeader ? head.number(at: 12, width: 4, bigEndian: false) : 0)
        }
        guard head.has("ID3"), head.count >= 10, head[3] < 5,
            head[6..<10].allSatisfy({ $0 < 0x80 })
        else { return nil }
        let hasFooter = head[5] & 0x10 != 0
        return (hasFooter ? 20 : 10) + head.syncsafeNumber(at: 6)
    }

    /// Where the ID3v1 and APE tags that end at `end` begin.
    func startOfTags(endingAt end: Int) -> Int {
        var end = end
        if end >= 128, bytes(at: end - 128, count: 3).has("TAG") { end -= 128 }
        guard end >= 32, case let footer = bytes(at: end - 32, count: 32), footer.has("APETAGEX")
        else { return end }
        let hasHeader = footer.number(at: 23) & 0x80 != 0
        return max(
            0, end - footer.number(at: 12, width: 4, bigEndian: false) - (hasHeader ? 32 : 0))
    }

    /// Where the tags at `offset` end, which may be past the end of the file.
    func skipTags(from offset: Int) -> Int {
        var offset = offset
        while let length = tagLength(at: offset) { offset += length }
        return offset
    }
}
