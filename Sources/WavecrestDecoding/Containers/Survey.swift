/// Finds the streams in a file and what is wrong with their headers, without decoding.
///
/// Decoding libraries believe headers, and stop at the first stream's end without a word. So they
/// are given one stream at a time, with its header mended.
enum Survey {
    /// `isVerified` spares the search for joins and damage, when an earlier decode found none.
    static func streams(in scanner: FileScanner, isVerified: Bool) throws(DecodeError) -> [Stream] {
        guard scanner.size > 0 else { throw .empty }
        var next: (format: FileFormat, start: Int)? = try firstStream(in: scanner)
        var streams: [Stream] = []
        while let (format, start) = next {
            let rest = start..<scanner.size
            let stream =
                switch format {
                case .wav, .rf64, .w64, .aiff, .caf, .au:
                    PCMContainer.survey(format, in: rest, of: scanner)
                case .flac: FLACContainer.survey(rest, of: scanner, isVerified: isVerified)
                case .ogg, .opus: OggContainer.survey(format, in: rest, of: scanner)
                case .mp3, .mp2, .mp1: MPEGIndex.survey(rest, of: scanner)
                case .m4a, .mp4: Stream(format: format, bytes: start..<endOfBoxes(start, scanner))
                case .webm where !isVerified, .matroska where !isVerified:
                    Stream(format: format, bytes: start..<endOfMatroska(start, scanner))
                default: Stream(format: format, bytes: rest)
                }
            streams.append(stream)
            let end = scanner.skipTags(from: max(stream.bytes.upperBound, start + 1))
            next = Self.stream(at: end, in: scanner) ?? streamAfterZeros(at: end, in: scanner)
        }
        return streams
    }

    private static func firstStream(in scanner: FileScanner) throws(DecodeError) -> (
        FileFormat, Int
    ) {
        let start = scanner.skipTags(from: 0)
        if let found = stream(at: start, in: scanner) ?? streamAfterZeros(at: start, in: scanner) {
            return found
        }
        switch Sniffer.identify(scanner.bytes(at: start, count: Sniffer.reach)) {
        case .audio(let format, let offset):
            return (format, start + offset)
        case .other(let description, let remedy):
            // A tag may claim more bytes than it has.
            if start > 0, let found = streamInsideTag(scanner) { return found }
            if start > 0, scanner.skipZeros(from: start) == scanner.size { throw .noFrames }
            throw DecodeError(.unsupportedFormat, "The file \(description). \(remedy)")
        }
    }

    private static func stream(at start: Int, in scanner: FileScanner) -> (FileFormat, Int)? {
        Sniffer.format(startingAt: 0, of: scanner.bytes(at: start, count: 32768))
            .map { ($0, start) }
    }

    private static func streamAfterZeros(at start: Int, in scanner: FileScanner) -> (
        FileFormat, Int
    )? {
        stream(at: scanner.skipTags(from: scanner.skipZeros(from: start)), in: scanner)
    }

    private static func streamInsideTag(_ scanner: FileScanner) -> (FileFormat, Int)? {
        let finding = Sniffer.identify(scanner.bytes(at: 0, count: Sniffer.reach))
        return if case .audio(let format, let offset) = finding { (format, offset) } else { nil }
    }

    /// An MP4 ends where the file does, or where another one's `ftyp` box follows its media.
    private static func endOfBoxes(_ start: Int, _ scanner: FileScanner) -> Int {
        var offset = start
        var hasMedia = false
        while offset < scanner.size {
            let box = scanner.bytes(at: offset, count: 16)
            if hasMedia, box.has("ftyp", at: 4) { return offset }
            if box.has("mdat", at: 4) { hasMedia = true }
            let short = box.number(at: 0, width: 4)
            let size = short == 1 ? box.number(at: 8, width: 8) : short
            guard size >= 8 else { break }
            offset += size
        }
        return scanner.size
    }

    /// Recorders leave sizes unknown, so the next file shows only by its header.
    private static func endOfMatroska(_ start: Int, _ scanner: FileScanner) -> Int {
        var offset = start
        while let found = scanner.find("\u{1A}Eß£", in: offset + 1..<scanner.size) {
            let head = scanner.bytes(at: found, count: 64)
            if head.find("webm") != nil || head.find("matroska") != nil { return found }
            offset = found
        }
        return scanner.size
    }
}
