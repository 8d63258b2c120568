import WavecrestText

/// The `NAME=value` tags of Vorbis, Opus, Speex and FLAC (Vorbis I specification, section 5).
struct VorbisComments {
    private static let mostFields = 10_000

    /// Names are in upper case.
    private var fields: [(name: String, value: String?)] = []
    /// The values of METADATA_BLOCK_PICTURE, in base64.
    private(set) var pictures: [ArraySlice<UInt8>] = []

    /// `start` is where the vendor string's length begins, after the codec's own mark.
    init(_ bytes: [UInt8], from start: Int) {
        func length(at offset: Int) -> Int { bytes.number(at: offset, width: 4, bigEndian: false) }
        var offset = start + 4 + length(at: start)
        let count = min(length(at: offset), Self.mostFields)
        offset += 4
        for _ in 0..<count where offset + 4 + length(at: offset) <= bytes.count {
            let field = bytes[offset + 4..<offset + 4 + length(at: offset)]
            offset = field.endIndex
            guard let equals = field.prefix(64).firstIndex(of: UInt8(ascii: "=")) else { continue }
            let name = String(decoding: field[..<equals], as: UTF8.self).uppercased()
            if name == "METADATA_BLOCK_PICTURE" { pictures.append(field[(equals + 1)...]) }
            fields.append((name, String(tag: field[(equals + 1)...])))
        }
    }

    /// The loudspeakers of a FLAC file that does not use the usual order (RFC 9639, 8.6.2).
    var channelMask: Int? {
        let text = fields.first { $0.name == "WAVEFORMATEXTENSIBLE_CHANNEL_MASK" }?.value
        return text.flatMap { Int($0.dropFirst("0x".count), radix: 16) }
    }

    /// A chapter is a pair such as `CHAPTER001=00:01:30.000` and `CHAPTER001NAME=Intro`.
    var metadata: Metadata {
        var metadata = Metadata()
        let values = Dictionary(fields) { first, _ in first }
        for (name, value) in fields {
            metadata.add(tag: name, value)
            if name.hasPrefix("CHAPTER"), Int(name.dropFirst("CHAPTER".count)) != nil,
                let start = value.flatMap({ Timecode.seconds($0) })
            {
                metadata.add(Chapter(start: start, end: start, title: values[name + "NAME"] ?? nil))
            }
        }
        return metadata
    }
}

extension Metadata {
    /// Reads the APE tag at the end of a file, as in WavPack and Monkey's Audio.
    init(apeTagIn scanner: FileScanner) {
        self.init()
        let start = scanner.startOfTags(endingAt: scanner.size)
        let tag = scanner.bytes(at: start, count: min(scanner.size - start, Self.mostBytes))
        guard tag.find("APETAGEX") != nil else { return }
        // An item is the value's size, flags, a name that ends in a zero, and the value.
        var offset = tag.has("APETAGEX") ? 32 : 0
        while !tag.has("APETAGEX", at: offset),
            let nameEnd = tag.dropFirst(offset + 8).prefix(256).firstIndex(of: 0)
        {
            let size = tag.number(at: offset, width: 4, bigEndian: false)
            let name = String(decoding: tag[offset + 8..<nameEnd], as: UTF8.self)
            add(tag: name, String(tag: tag.dropFirst(nameEnd + 1).prefix(size)))
            offset = nameEnd + 1 + size
        }
    }
}
