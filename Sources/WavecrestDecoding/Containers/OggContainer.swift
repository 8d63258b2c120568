/// Walks the pages of one link of an Ogg chain (RFC 3533).
enum OggContainer {
    private struct Page {
        let isFirst: Bool
        let isLast: Bool
        let continuesPacket: Bool
        /// Nil on a page where no packet ends.
        let granule: Int?
        let serial: Int
        let sequence: Int
        let body: Int
        let end: Int

        init(at offset: Int, in scanner: FileScanner) {
            let head = scanner.bytes(at: offset, count: 27 + 255)
            continuesPacket = head.number(at: 5) & 1 != 0
            isFirst = head.number(at: 5) & 2 != 0
            isLast = head.number(at: 5) & 4 != 0
            granule =
                head.number(at: 13) < 0x80 ? head.number(at: 6, width: 8, bigEndian: false) : nil
            serial = head.number(at: 14, width: 4)
            sequence = head.number(at: 18, width: 4, bigEndian: false)
            let lacing = head.dropFirst(27).prefix(head.number(at: 26))
            body = offset + 27 + head.number(at: 26)
            end = body + lacing.reduce(0) { $0 + Int($1) }
        }
    }

    /// `checks` holds each page against its checksum.
    static func survey(
        _ format: FileFormat, in rest: Range<Int>, of scanner: FileScanner, checks: Bool
    ) -> Stream {
        let first = Page(at: rest.lowerBound, in: scanner)
        let codec = scanner.bytes(at: first.body, count: 19)
        var opus = OpusIndex(head: codec)
        // The libraries read one well-formed stream of Vorbis or Opus, and ffmpeg the rest.
        var isPlain = codec.has("OpusHead") || codec.has("\u{1}vorbis")
        var faults: Faults = []
        var splice = Splice()
        var previous: Page?
        var marks: [Landmarks.Mark] = []
        var (offset, granule) = (rest.lowerBound, 0)

        while offset < rest.upperBound {
            let page = Page(at: offset, in: scanner)
            if page.isFirst, previous?.isFirst == false { break }
            let next = nextPage(after: page, at: offset, in: scanner)
            guard page.end <= next else {
                let isEnd = next == scanner.size || Page(at: next, in: scanner).isFirst
                faults.insert(isEnd ? .truncated : .decodeErrors)
                offset = next
                continue
            }
            // The library would drop a bad page in silence, and shift all that follows.
            if checks, !OggChecksum.isRight(scanner.bytes(at: offset, count: page.end - offset)) {
                faults.insert(.decodeErrors)
                isPlain = false
            }
            if let previous {
                if previous.isLast || page.serial != first.serial { isPlain = false }
                if page.granule ?? granule < granule { isPlain = false }
                // A capture of a broadcast skips from the headers to the moment of tuning in.
                if isPlain, granule > 0, page.sequence != previous.sequence + 1 {
                    faults.insert(.decodeErrors)
                    isPlain = false
                }
            }
            let isTimed = opus?.addPage(
                at: splice.size, endTime: page.granule, continuesPacket: page.continuesPacket)
            if isTimed == false { opus = nil }
            if !page.continuesPacket, granule > 0 || marks.isEmpty {
                marks.note(offset: offset, time: granule)
            }
            splice.append(offset..<page.end)
            (previous, granule) = (page, page.granule ?? granule)
            if next > page.end, page.isLast, startsOtherFile(at: page.end, in: scanner) {
                offset = page.end
                break
            }
            // Fewer than four bytes of a page cannot be found by its mark.
            if !page.isLast, (1...4).contains(rest.upperBound - page.end) {
                faults.insert(.truncated)
            }
            offset = next
        }
        var stream = Stream(format: format, bytes: rest.lowerBound..<offset, faults: faults)
        guard isPlain else { return stream }
        opus?.splice = splice
        stream.engine =
            if granule == 0, previous?.sequence ?? 0 <= 1 {
                .unneeded
            } else if let opus {
                .opus(opus)
            } else {
                .sndfile(SndfileSource(splice: splice))
            }
        // Landmarks take for granted that nothing lies between the pages.
        if let end = previous?.end, splice.size == end - rest.lowerBound,
            format == .ogg || opus != nil
        {
            stream.landmarks = Landmarks(
                marks + [Landmarks.Mark(offset: end, time: granule)], origin: opus?.delay ?? 0,
                ticksPerFrame: opus?.ticksPerFrame ?? 1)
        }
        return stream
    }

    /// An index of the pages between two landmarks of the Opus stream in `bytes`.
    static func opus(
        from start: Landmarks.Mark, to end: Landmarks.Mark, of bytes: Range<Int>,
        endingAt lastTime: Int, in scanner: FileScanner
    ) -> OpusIndex? {
        var index = OpusIndex(
            head: scanner.bytes(at: Page(at: bytes.lowerBound, in: scanner).body, count: 19))
        index?.skip(to: start.time)
        var offset = start.offset
        while offset < end.offset {
            let page = Page(at: offset, in: scanner)
            _ = index?.addPage(
                at: offset - start.offset, endTime: page.granule,
                continuesPacket: page.continuesPacket)
            offset = page.end
        }
        guard offset == end.offset, index?.end == end.time else { return nil }
        index?.splice = Splice(start.offset..<end.offset)
        index?.skip(to: lastTime)
        return index
    }

    /// Where the next page starts: at this one's end, or sooner if it is cut, or after junk.
    private static func nextPage(after page: Page, at offset: Int, in scanner: FileScanner) -> Int {
        if page.end == scanner.size || scanner.word(at: page.end) == 0x4F67_6753 { return page.end }
        return scanner.find([UInt8](latin1: "OggS\0"), in: offset + 1..<scanner.size)
            ?? scanner.size
    }

    private static func startsOtherFile(at offset: Int, in scanner: FileScanner) -> Bool {
        Sniffer.format(at: scanner.skipTags(from: offset), of: scanner) != nil
    }
}
