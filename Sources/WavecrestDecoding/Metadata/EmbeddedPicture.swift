import WavecrestText

/// A picture in a file's tags, still encoded.
struct EmbeddedPicture {
    /// Pictures after this many of one kind of tag are left out.
    static let mostInTag = 4
    /// The type that ID3 and FLAC give to the front cover.
    static let frontCoverType = 3

    /// The picture, perhaps after some fields of its tag.
    let bytes: [UInt8]
    var isFrontCover = false

    /// The pictures of a file whose first stream is `stream`, with front covers first.
    static func all(of stream: Stream, in scanner: FileScanner) -> [EmbeddedPicture] {
        var found = [stream.id3Offset, 0].compactMap(\.self).flatMap { inID3(at: $0, of: scanner) }
        found += stream.comments?.pictures.prefix(mostInTag).map(Self.init(base64:)) ?? []
        found += inFLAC(at: stream.bytes.lowerBound, of: scanner)
        found += inMP4(stream.bytes, of: scanner)
        found += inMatroska(stream.bytes, of: scanner)
        found += inAPETag(of: scanner)
        return found.filter(\.isFrontCover) + found.filter { !$0.isFrontCover }
    }

    private static func inFLAC(at start: Int, of scanner: FileScanner) -> [EmbeddedPicture] {
        guard scanner.bytes(at: start, count: 4).has("fLaC") else { return [] }
        let pictureBlock = 6
        var found: [EmbeddedPicture] = []
        var offset = start + 4
        while offset < scanner.size, found.count < mostInTag {
            let header = scanner.word(at: offset)
            let size = header & 0xFF_FFFF
            if header >> 24 & 0x7F == pictureBlock {
                found.append(Self(flacBlock: scanner.bytes(at: offset + 4, count: size)))
            }
            let isLast = header >> 31 == 1
            offset = isLast ? scanner.size : offset + 4 + size
        }
        return found
    }

    /// The box `moov/udta/meta/ilst/covr`.
    private static func inMP4(_ file: Range<Int>, of scanner: FileScanner) -> [EmbeddedPicture] {
        guard scanner.bytes(at: file.lowerBound, count: 8).has("ftyp", at: 4) else { return [] }
        var parent = file
        for name in ["moov", "udta", "meta", "ilst", "covr"] {
            guard let box = MP4Movie.children(named: name, of: parent, in: scanner).first else {
                return []
            }
            // In MP4, but not in QuickTime, `meta` begins with a version and flags of zero.
            let hasVersion = name == "meta" && scanner.word(at: box.lowerBound) == 0
            parent = box.dropFirst(hasVersion ? 4 : 0)
        }
        return [Self(parent, of: scanner)]
    }

    /// The elements `Segment/Attachments/AttachedFile`.
    private static func inMatroska(_ file: Range<Int>, of scanner: FileScanner) -> [EmbeddedPicture]
    {
        guard scanner.word(at: file.lowerBound) == 0x1A45_DFA3 else { return [] }
        let files = [0x1853_8067, 0x1941_A469, 0x61A7].reduce([file]) { parents, id in
            parents.prefix(1).flatMap { matroskaElements(id, in: $0, of: scanner) }
        }
        return files.filter { scanner.bytes(at: $0.lowerBound, count: 512).find("image/") != nil }
            .prefix(mostInTag).map { Self($0, of: scanner) }
    }

    /// The bodies of the first elements with this id. An id and a size each say how many bytes they
    /// have by the zero bits that they begin with.
    private static func matroskaElements(_ id: Int, in parent: Range<Int>, of scanner: FileScanner)
        -> [Range<Int>]
    {
        var found: [Range<Int>] = []
        var offset = parent.lowerBound
        while offset < parent.upperBound, found.count < 100 {
            let head = scanner.bytes(at: offset, count: 12)
            let idWidth = UInt8(head.number(at: 0)).leadingZeroBitCount + 1
            let sizeWidth = UInt8(head.number(at: idWidth)).leadingZeroBitCount + 1
            guard idWidth <= 4, sizeWidth <= 8 else { break }
            let size = head.number(at: idWidth, width: sizeWidth) & (1 << (7 * sizeWidth) - 1)
            let start = offset + idWidth + sizeWidth
            if head.number(at: 0, width: idWidth) == id {
                found.append((start..<start + size).clamped(to: parent))
            }
            offset = start + size
        }
        return found
    }

    private static func inAPETag(of scanner: FileScanner) -> [EmbeddedPicture] {
        let tags = scanner.startOfTags(endingAt: scanner.size)..<scanner.size
        let item = scanner.find(["Cover Art (Front)", "COVER ART (FRONT)"], in: tags) { _ in true }
        return item.map { [Self($0..<scanner.size, of: scanner)] } ?? []
    }
}

extension EmbeddedPicture {
    /// One that is too large is left empty.
    fileprivate init(_ range: Range<Int>, of scanner: FileScanner) {
        let count = range.count <= Cover.mostBytes ? range.count : 0
        self.init(bytes: scanner.bytes(at: range.lowerBound, count: count))
    }

    /// A FLAC picture block, which begins with the picture's type.
    fileprivate init(flacBlock block: [UInt8]) {
        self.init(bytes: block, isFrontCover: block.number(at: 0, width: 4) == Self.frontCoverType)
    }

    /// The value of the Vorbis comment METADATA_BLOCK_PICTURE.
    fileprivate init(base64 text: ArraySlice<UInt8>) { self.init(flacBlock: .decodingBase64(text)) }
}
