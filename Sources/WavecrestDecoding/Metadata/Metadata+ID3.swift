import WavecrestCMpg123

extension Metadata {
    /// Reads the ID3v2 tag at `offset`, of version 2.2, 2.3 or 2.4. Nil if there is none.
    ///
    /// libmpg123 converts the texts. We walk the frames ourselves, since it knows no chapters.
    init?(id3At offset: Int, in scanner: FileScanner) {
        guard let (frames, version) = ID3Frame.tag(at: offset, in: scanner) else { return nil }
        self.init()
        for frame in frames {
            switch frame.name {
            case "TIT2", "TT2": add(tag: "title", frame.text)
            case "TPE1", "TP1": add(tag: "artist", frame.text)
            case "TALB", "TAL": add(tag: "album", frame.text)
            default: if let chapter = frame.chapter(version: version) { add(chapter) }
            }
        }
    }

    /// Reads the ID3v1 tag in the last 128 bytes of a file. Nil if there is none.
    init?(id3v1In scanner: FileScanner) {
        let tag = scanner.bytes(at: max(0, scanner.size - 128), count: 128)
        guard tag.count == 128, tag.has("TAG") else { return nil }
        self.init()
        for (name, offset) in [("title", 3), ("artist", 33), ("album", 63)] {
            let latin1: UInt8 = 0
            add(tag: name, ID3Frame(name: name, body: [latin1] + tag[offset..<offset + 30]).text)
        }
    }
}

extension EmbeddedPicture {
    /// The pictures in the ID3v2 tag at `offset`, if there is one.
    static func inID3(at offset: Int, of scanner: FileScanner) -> [EmbeddedPicture] {
        let frames = ID3Frame.tag(at: offset, in: scanner, wanted: ["APIC", "PIC"])?.frames ?? []
        return frames.prefix(mostInTag).map { frame in
            // The picture's type follows its format: a text that ends in a zero, or three letters.
            let formatEnd = frame.name == "PIC" ? 3 : frame.body.dropFirst().firstIndex(of: 0) ?? 0
            let type = frame.body.number(at: formatEnd + 1)
            return EmbeddedPicture(bytes: frame.body, isFrontCover: type == frontCoverType)
        }
    }
}

private struct ID3Frame {
    private static let textFrames = ["TIT2", "TT2", "TPE1", "TP1", "TALB", "TAL", "CHAP"]

    let name: String
    let body: [UInt8]

    /// The frames with the `wanted` names in the ID3v2 tag at `offset`. Nil if there is no tag.
    static func tag(at offset: Int, in scanner: FileScanner, wanted: [String] = textFrames)
        -> (frames: [ID3Frame], version: Int)?
    {
        guard scanner.bytes(at: offset, count: 3).has("ID3"),
            let length = scanner.tagLength(at: offset)
        else { return nil }
        let tag = scanner.bytes(at: offset, count: min(length, Metadata.mostBytes))
        let version = tag.number(at: 3)
        let flags = tag.number(at: 5)
        var body = Array(tag.dropFirst(10))
        if flags & 0x80 != 0, version < 4 { body = body.resynchronized }
        // An extended header begins with its size, which counts itself only in version 2.4.
        let start =
            flags & 0x40 == 0
            ? 0 : version == 4 ? body.syncsafeNumber(at: 0) : 4 + body.number(at: 0, width: 4)
        return (frames(in: body, from: start, version: version, wanted: wanted), version)
    }

    /// The frames with the `wanted` names. The walk stops at the first one that makes no sense.
    static func frames(
        in bytes: [UInt8], from start: Int, version: Int, wanted: [String] = textFrames
    ) -> [ID3Frame] {
        let fieldWidth = version == 2 ? 3 : 4
        let headerSize = version == 2 ? 6 : 10
        var frames: [ID3Frame] = []
        var offset = start
        while offset + headerSize <= bytes.count, bytes[offset] != 0,
            frames.count < 2 * Metadata.mostChapters
        {
            let size = size(ofFrameAt: offset, in: bytes, version: version, width: fieldWidth)
            let flags = version == 2 ? 0 : bytes.number(at: offset + 9)
            let body = bytes.dropFirst(offset + headerSize).prefix(size)
            guard body.count == size else { break }
            if let name = wanted.first(where: {
                $0.count == fieldWidth && bytes.has($0, at: offset)
            }),
                let plain = unwrap(Array(body), flags: flags, version: version)
            {
                frames.append(ID3Frame(name: name, body: plain))
            }
            offset += headerSize + size
        }
        return frames
    }

    /// Version 2.4 puts seven bits of a size in each byte, but some of its writers still use eight.
    private static func size(ofFrameAt offset: Int, in bytes: [UInt8], version: Int, width: Int)
        -> Int
    {
        let plain = bytes.number(at: offset + width, width: width)
        return version == 4 && plain & 0x8080_8080 == 0
            ? bytes.syncsafeNumber(at: offset + width) : plain
    }

    /// Removes what a frame's flags add to it. Nil for a compressed or encrypted frame.
    private static func unwrap(_ body: [UInt8], flags: Int, version: Int) -> [UInt8]? {
        guard version == 4 else {
            return flags & 0xC0 == 0 ? Array(body.dropFirst(flags & 0x20 == 0 ? 0 : 1)) : nil
        }
        guard flags & 0x0C == 0 else { return nil }
        let prefix = (flags & 0x40 == 0 ? 0 : 1) + (flags & 0x01 == 0 ? 0 : 4)
        return Array((flags & 0x02 == 0 ? body : body.resynchronized).dropFirst(prefix))
    }

    /// The first value of a text frame, whose first byte names its encoding.
    var text: String? {
        guard body.count > 1 else { return nil }
        let encoded = Array(body[1...].prefix(2048))
        var converted = mpg123_string()
        mpg123_init_string(&converted)
        defer { mpg123_free_string(&converted) }
        _ = mpg123_store_utf8_2(&converted, mpg123_enc_from_id3_2(body[0]), encoded, encoded.count)
        return converted.fill > 0 ? String(tag: converted.p) : nil
    }

    /// A CHAP frame has an identifier, its times in milliseconds, two offsets, and then frames.
    func chapter(version: Int) -> Chapter? {
        guard let times = body.firstIndex(of: 0).map({ $0 + 1 }), times + 16 <= body.count else {
            return nil
        }
        let title = Self.frames(in: body, from: times + 16, version: version)
            .first { $0.name == "TIT2" }
        return Chapter(
            start: Double(body.number(at: times, width: 4)) / 1000,
            end: Double(body.number(at: times + 4, width: 4)) / 1000, title: title?.text)
    }
}

extension [UInt8] {
    /// Without the zero that "unsynchronisation" puts after each 0xFF.
    fileprivate var resynchronized: [UInt8] {
        indices.filter { $0 == 0 || self[$0 - 1] != 0xFF || self[$0] != 0 }.map { self[$0] }
    }
}
