/// Tells what a file is from its first bytes, and never from a name.
package enum Sniffer {
    enum Finding: Equatable {
        /// It starts at `offset`, after junk.
        case audio(FileFormat, offset: Int)
        /// A phrase that follows "The file", such as "looks like HTML", and what to do.
        case other(String, remedy: String)
    }

    /// How far into a file, after its tags, the audio may start.
    static let reach = 1 << 18

    /// The name of the format that these first bytes of a file belong to, if it is one of ours.
    package static func formatName(of bytes: [UInt8]) -> String? {
        if case .audio(let format, _) = identify(bytes) { format.rawValue } else { nil }
    }

    static func identify(_ bytes: [UInt8]) -> Finding {
        if let format = format(startingAt: 0, of: bytes) { return .audio(format, offset: 0) }
        // Before the search, since an archive may hold audio as it is.
        if let other = NonAudio.binary(bytes) { return other }
        return search(bytes) ?? NonAudio.describe(bytes)
    }

    static func format(startingAt start: Int, of bytes: [UInt8]) -> FileFormat? {
        container(at: start, of: bytes) ?? frames(at: start, of: bytes, afterJunk: false)
    }

    /// Looks past junk, such as a server's warning or the middle of a frame.
    private static func search(_ bytes: [UInt8]) -> Finding? {
        var best: (format: FileFormat, offset: Int)?
        let marks = ["RIFF", "RF64", "riff", "FORM", "caff", ".snd", "fLaC", "OggS", "\u{1A}Eß£"]
        for (mark, lead) in marks.map({ ($0, 0) }) + [("ftyp", 4)] {
            guard let found = bytes.find(mark, from: lead), found - lead < best?.offset ?? .max,
                let format = container(at: found - lead, of: bytes)
            else { continue }
            best = (format, found - lead)
        }
        var from = 0
        while let offset = bytes.find("\u{FF}", from: from), offset < best?.offset ?? .max {
            if let format = frames(at: offset, of: bytes, afterJunk: true) {
                return .audio(format, offset: offset)
            }
            from = offset + 1
        }
        return best.map { .audio($0.format, offset: $0.offset) }
    }

    private static let signatures: [(String, FileFormat)] = [
        ("caff\0\u{1}", .caf), (".snd\0", .au), ("dns.", .au), ("#!AMR", .amr), ("wvpk", .wavpack),
        ("MAC ", .ape), ("TTA1", .tta), ("MPCK", .musepack), ("DSD \u{1C}", .dsf),
        ("FLV\u{1}", .flv), (".RMF", .realmedia), ("Creative Voice File", .voc),
        ("NIST_1A", .sphere), ("0&\u{B2}u\u{8E}f\u{CF}\u{11}", .wma), ("\0\0\u{1}\u{BA}", .mpegps),
        ("\u{7F}\u{FE}\u{80}\u{1}", .dts), ("\u{6}\u{E}+4\u{2}\u{5}\u{1}\u{1}", .mxf),
        ("riff.\u{91}\u{CF}\u{11}", .w64), ("fLaC\0", .flac), ("fLaC\u{80}", .flac),
    ]

    private static func container(at start: Int, of bytes: [UInt8]) -> FileFormat? {
        let head = Array(bytes.dropFirst(start).prefix(1024))
        func has(any texts: String..., at offset: Int = 0) -> Bool {
            texts.contains { head.has($0, at: offset) }
        }
        if has(any: "RIFF", "RIFX"), has(any: "WAVE", at: 8) { return .wav }
        if has(any: "RF64", "BW64"), has(any: "WAVE", at: 8) { return .rf64 }
        if has(any: "RIFF"), has(any: "AVI ", at: 8) { return .avi }
        if has(any: "FORM"), has(any: "AIFF", "AIFC", at: 8) { return .aiff }
        if has(any: "OggS\0") { return has(any: "OpusHead", at: 28) ? .opus : .ogg }
        if has(any: "\u{1A}Eß£") { return (head.find("webm") ?? .max) < 64 ? .webm : .matroska }
        if has(any: "ftypavi", "ftyphei", "ftypmif1", at: 4) { return nil }  // Pictures.
        if has(any: "ftypM4A", "ftypM4B", at: 4) { return .m4a }
        if has(any: "ftyp", "styp", "moov", "mdat", "wide", "free", "skip", at: 4), !head.isText {
            return .mp4
        }
        if let match = signatures.first(where: { head.has($0.0) }), !head.isText { return match.1 }
        // Transport packets are 188 bytes long, or 192 with a time before each.
        for (first, step) in [(0, 188), (4, 192)]
        where (0..<4).allSatisfy({ head.has("G", at: first + $0 * step) }) && !head.isText {
            return .mpegts
        }
        return nil
    }

    /// Formats with no header but their frames'. A sync word alone proves little, so several
    /// frames must follow one another.
    private static func frames(at start: Int, of bytes: [UInt8], afterJunk: Bool) -> FileFormat? {
        let needed = afterJunk ? 6 : 3
        func word(_ offset: Int) -> Int { bytes.number(at: offset, width: 4) }
        func chains(_ length: (Int) -> Int?) -> Bool {
            var offset = start
            for seen in 0..<needed {
                if seen > 0, !afterJunk, offset + 7 > bytes.count { return true }
                guard let length = length(offset), length > 7 else { return false }
                offset += length
            }
            return true
        }
        if chains({ word($0) >> 16 & 0xFFF6 == 0xFFF0 ? word($0 + 2) >> 5 & 0x1FFF : nil }) {
            return .aac
        }
        if let header = MPEGHeader(word(start)), !(afterJunk && header.isFreeFormat),
            header.runLength(at: start, end: afterJunk ? .max : bytes.count, needed, word) != nil
        {
            return header.format
        }
        if chains({ word($0) >> 21 == 0x2B7 ? (word($0) >> 8 & 0x1FFF) + 3 : nil }) { return .latm }
        if bytes.has("\u{B}w", at: start) {
            return bytes.number(at: start + 5) >> 3 > 10 ? .eac3 : .ac3
        }
        return nil
    }
}
