import WavecrestSystem

/// Tells what a file is from its first bytes, and never from a name.
enum Sniffer {
    enum Finding: Equatable {
        /// Audio that starts at `offset`. Any bytes before that are junk.
        case audio(FileFormat, offset: Int)
        /// Not audio. It has a phrase that follows "The file", such as "looks like HTML", and what to do.
        case other(String, remedy: String)
    }

    /// How far into a file, after its tags, the audio may start.
    static let reach = 1 << 18
    /// How many bytes of a stream tell its format.
    static let formatReach = 1 << 15

    static func identify(_ bytes: [UInt8]) -> Finding {
        if let format = format(at: 0, of: bytes, afterJunk: false) {
            return .audio(format, offset: 0)
        }
        // Archives are recognised before the search, which would find the audio stored in one.
        if let other = NonAudio.binary(bytes) { return other }
        return search(bytes) ?? NonAudio.describe(bytes)
    }

    /// The format of the stream that starts exactly at `offset`.
    static func format(at offset: Int, of scanner: FileScanner) -> FileFormat? {
        format(at: 0, of: scanner.bytes(at: offset, count: formatReach), afterJunk: false)
    }

    private static func format(at start: Int, of bytes: [UInt8], afterJunk: Bool) -> FileFormat? {
        container(at: start, of: bytes) ?? frames(at: start, of: bytes, afterJunk: afterJunk)
    }

    /// Finds the first audio after junk, such as a web server's warning or the end of a cut frame.
    private static func search(_ bytes: [UInt8]) -> Finding? {
        var best: (format: FileFormat, offset: Int)?
        let marks = ["RIFF", "RF64", "FORM", "OggS", "\u{1A}Eß£", "ftyp", "NIST_1A"]
        for mark in marks + signatures.map(\.0) + ["\u{FF}", "V", "\u{B}w", "G"] {
            let lead = mark == "ftyp" ? 4 : 0
            var from = lead
            // The bound keeps a file that is made of one mark from costing a test for each byte.
            for _ in 0..<4096 {
                guard let found = bytes.find(mark, from: from), found - lead < best?.offset ?? .max
                else { break }
                if let format = format(at: found - lead, of: bytes, afterJunk: true) {
                    best = (format, found - lead)
                }
                from = found + 1
            }
        }
        return best.map { .audio($0.format, offset: $0.offset) }
    }

    private static let signatures: [(String, FileFormat)] = [
        ("caff\0\u{1}", .caf), (".snd\0", .au), ("dns.", .au), ("#!AMR", .amr), ("wvpk", .wavpack),
        ("MAC ", .ape), ("TTA1", .tta), ("MPCK", .musepack), ("DSD \u{1C}", .dsf),
        ("FLV\u{1}", .flv), (".RMF", .realmedia), ("Creative Voice File", .voc),
        ("0&\u{B2}u\u{8E}f\u{CF}\u{11}", .wma), ("\0\0\u{1}\u{BA}", .mpegps),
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
        if has(any: "NIST_1A\n") { return .sphere }  // Its whole header may be text.
        if has(any: "ftypavi", "ftyphei", "ftypmif1", at: 4) { return nil }  // Pictures.
        if has(any: "ftypM4A", "ftypM4B", at: 4) { return .m4a }
        if has(any: "ftyp", "styp", "moov", "mdat", "wide", "free", "skip", at: 4), !head.isText {
            return .mp4
        }
        if let match = signatures.first(where: { head.has($0.0) }), !head.isText { return match.1 }
        // Transport packets are 188 bytes long, or 192 with a time before each.
        for (first, step) in [(0, 188), (4, 192)]
        where (0..<5).allSatisfy({ head.has("G", at: first + $0 * step) }) && !head.isText
            && !head.has("GGGG")
        {
            return .mpegts
        }
        return nil
    }

    /// Recognises formats that are nothing but frames. Any bytes can look like one frame's start,
    /// so several frames must follow one another.
    private static func frames(at start: Int, of bytes: [UInt8], afterJunk: Bool) -> FileFormat? {
        let needed = afterJunk ? 6 : 3
        func word(_ offset: Int) -> Int { bytes.number(at: offset, width: 4) }
        func head(_ offset: Int) -> [UInt8] {
            Array(bytes.dropFirst(offset).prefix(FileFormat.unitHeaderSize))
        }
        func chains(_ format: FileFormat) -> Bool {
            var offset = start
            for seen in 0..<needed {
                if seen > 0, !afterJunk, offset + 7 > bytes.count { return true }
                guard let length = format.unitLength(head(offset)), length > 7 else { return false }
                offset += length
            }
            return true
        }
        if chains(.aac) { return .aac }
        if let header = MPEGHeader(word(start)), !(afterJunk && header.isFreeFormat),
            header.runLength(at: start, end: afterJunk ? .max : bytes.count, needed, word) != nil
        {
            return header.format
        }
        if startsFLACFrames(at: start, of: bytes) { return .flac }
        if chains(.latm) { return .latm }
        return chains(.ac3) ? (FileFormat.isEnhancedAC3(head(start)) ? .eac3 : .ac3) : nil
    }

    /// FLAC with no header, as from the middle of a broadcast: a frame that states its own format,
    /// and then the next two by their numbers.
    private static func startsFLACFrames(at start: Int, of bytes: [UInt8]) -> Bool {
        func frame(at offset: Int) -> FLACFrame? {
            FLACFrame(Array(bytes.dropFirst(offset).prefix(FLACFrame.longestHeader)))
        }
        guard var last = frame(at: start), last.format.sampleRate != nil, last.format.bits != nil
        else { return false }
        let sync = Array(bytes[start..<start + 2])
        var offset = start
        var count = 1
        // The bound keeps a file that is made of such headers from costing a search for each.
        for _ in 0..<64 where count < 3 {
            guard let found = bytes.dropFirst(offset + 1).firstIndex(ofMark: sync) else { break }
            offset = found
            if let next = frame(at: found), next.numbers.lowerBound == last.numbers.upperBound,
                next.format == last.format
            {
                last = next
                count += 1
            }
        }
        return count == 3
    }
}
