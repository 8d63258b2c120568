/// Where streams end by their own account, for the formats that FFmpeg decodes.
extension FileFormat {
    /// How many of a file's first bytes occur again only where another such file begins. Nil for
    /// program streams, which repeat them throughout.
    var markLength: Int? {
        switch self {
        case .mpegps: nil
        case .webm, .matroska: 4
        // The keys of later partitions differ from the first one's only in their 14th byte.
        case .mxf: 14
        default: 6
        }
    }

    /// The end of the stream that begins `bytes`. It lies past them if the stream is cut short, and
    /// is nil if the stream does not say.
    func statedEnd(of bytes: Range<Int>, in scanner: FileScanner) -> Int? {
        let head = scanner.bytes(at: bytes.lowerBound, count: 1024)
        func little(at offset: Int, width: Int = 4) -> Int {
            head.number(at: offset, width: width, bigEndian: false)
        }
        switch self {
        case .ape:
            // From version 3.98 on, the sizes of all its parts follow the version.
            guard little(at: 4, width: 2) >= 3980 else { return nil }
            let sizes = [8, 12, 16, 20, 32].map { little(at: $0) } + [little(at: 24, width: 8)]
            return sizes.reduce(bytes.lowerBound, +)
        case .tta:
            // A table gives the size of each frame, which lasts 256/245 of a second.
            let frameLength = max(1, little(at: 10) * 256 / 245)
            let count = (little(at: 14) + frameLength - 1) / frameLength
            let table = bytes.lowerBound + 22
            guard count > 0, table + 4 * count <= bytes.upperBound else { return nil }
            return (0..<count).reduce(table + 4 * count + 4) {
                $0 + Int(UInt32(scanner.word(at: table + 4 * $1)).byteSwapped)
            }
        case .sphere:
            let factors = ["sample_count", "sample_n_bytes", "channel_count"].compactMap {
                head.decimal(after: "\($0) -i ")
            }
            let size = factors.reduce(1, *)
            guard factors.count == 3, (1..<1e15).contains(size), head.find("shorten") == nil,
                let header = Int(
                    String(decoding: head.dropFirst(8).prefix(7).drop { $0 == 0x20 }, as: UTF8.self)
                ),
                header > 0
            else { return nil }
            return bytes.lowerBound + header + Int(size)
        default:
            return endOfUnits(in: bytes, of: scanner)
        }
    }

    /// Walks from unit to unit, up to the first bytes that are not one, or that begin a new file.
    private func endOfUnits(in bytes: Range<Int>, of scanner: FileScanner) -> Int? {
        let first = scanner.bytes(at: bytes.lowerBound, count: Self.unitHeaderSize)
        let isWideband = first.has("#!AMR-WB")
        var offset = bytes.lowerBound
        while offset < bytes.upperBound {
            let head = scanner.bytes(at: offset, count: Self.unitHeaderSize)
            let startsAgain =
                offset > bytes.lowerBound
                && markLength.map { head.starts(with: first.prefix($0)) } == true
            let length =
                self == .amr ? Self.amrLength(head, isWideband: isWideband) : unitLength(head)
            // An MP4 begins with zeros, which pass for a unit in several formats.
            guard !startsAgain, !head.has("ftyp", at: 4), let length else { break }
            offset += length
            if isLastUnit(head) { break }
        }
        return offset > bytes.lowerBound && !hasUnknownLength(at: offset, in: scanner)
            ? offset : nil
    }

    private func isLastUnit(_ head: [UInt8]) -> Bool {
        self == .musepack && head.has("SE") || self == .voc && head.first == 0
    }

    /// Whether the walk has stopped at one of our own units, which a writer to a pipe left unsized.
    private func hasUnknownLength(at offset: Int, in scanner: FileScanner) -> Bool {
        let head = scanner.bytes(at: offset, count: Self.unitHeaderSize)
        return self == .wma && head.has("6&\u{B2}u") || self == .dsf && head.has("data")
    }

    /// A frame's first byte gives its mode, and so its size (RFC 4867, section 5.3).
    private static func amrLength(_ head: [UInt8], isWideband: Bool) -> Int? {
        if head.has("#!AMR") { return head.find("\n").map { $0 + 1 } }
        let sizes =
            isWideband
            ? [18, 24, 33, 37, 41, 47, 51, 59, 61, 6] : [13, 14, 16, 18, 20, 21, 27, 32, 6]
        let mode = head.number(at: 0) >> 3
        guard head.number(at: 0) & 0x83 == 0 else { return nil }
        return mode < sizes.count ? sizes[mode] : mode >= 14 ? 1 : nil
    }
}
