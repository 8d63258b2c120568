/// Walks the pages of one stream of an Ogg file (RFC 3533). A "chained" file has several in a row.
enum OggContainer {
    private struct Page {
        let isFirst: Bool
        let isLast: Bool
        let continuesPacket: Bool
        /// Nil on a page where no packet ends.
        let granule: Int?
        let serial: Int
        let end: Int

        init(at offset: Int, in scanner: FileScanner) {
            let head = scanner.bytes(at: offset, count: 27 + 255)
            continuesPacket = head.number(at: 5) & 1 != 0
            isFirst = head.number(at: 5) & 2 != 0
            isLast = head.number(at: 5) & 4 != 0
            granule =
                head.number(at: 13) < 0x80 ? head.number(at: 6, width: 8, bigEndian: false) : nil
            serial = head.number(at: 14, width: 4)
            let segmentSizes = head.dropFirst(27).prefix(head.number(at: 26))
            end = offset + 27 + head.number(at: 26) + segmentSizes.reduce(0) { $0 + Int($1) }
        }
    }

    /// The packets at the start of a stream that describe it.
    private struct Headers {
        /// Nil unless it is Opus or Vorbis.
        var codec: (any OggCodec)?
        var count = 2
        var comments: VorbisComments?

        init(of splice: Splice, in file: InputFile) {
            let packets = OggPacketReader(SpliceCursor(splice, of: file))
            func next() -> [UInt8] { packets.next().map(Array.init) ?? [] }
            let first = next()
            // What comes before the comments in the second packet, for each codec.
            let marks = ["OpusHead": 8, "\u{1}vorbis": 7, "\u{7F}FLAC": 4, "Speex": 0]
            guard let commentsStart = marks.first(where: { first.has($0.key) })?.value else {
                return
            }
            comments = VorbisComments(next(), from: commentsStart)
            if first.has("\u{1}vorbis") {
                codec = VorbisCodec(identification: first, setup: next())
                count = 3
            } else {
                codec = OpusCodec(head: first)
            }
        }
    }

    /// With `checksPages`, each page is compared with its checksum.
    static func survey(
        _ format: FileFormat, in rest: Range<Int>, of scanner: FileScanner, checksPages: Bool
    ) -> Stream {
        let serial = Page(at: rest.lowerBound, in: scanner).serial
        // We decode one intact track of Vorbis or Opus ourselves, and leave the rest to FFmpeg.
        var isIntact = true
        var hasOneTrack = true
        var faults: Faults = []
        var splice = Splice()
        var previous: Page?
        var points: [SeekPoints.Point] = []
        var offset = rest.lowerBound
        var granule = 0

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
            if checksPages,
                !OggChecksum.isRight(scanner.bytes(at: offset, count: page.end - offset))
            {
                faults.insert(.decodeErrors)
                isIntact = false
            }
            if page.serial != serial { hasOneTrack = false }
            if !page.continuesPacket, granule > 0 || points.isEmpty {
                points.note(offset: offset, time: granule)
            }
            if page.serial == serial { splice.append(offset..<page.end) }
            previous = page
            granule = page.granule ?? granule
            if next > page.end, startsOtherFile(at: page.end, in: scanner) {
                offset = page.end
                break
            }
            // Other bytes between pages are what is left of a page whose start was damaged.
            if !page.isLast, next > page.end, next < scanner.size,
                scanner.skipTags(from: page.end) < next
            {
                faults.insert(.decodeErrors)
            }
            // The last few bytes may be the start of a page, too short to be found by its mark.
            if !page.isLast, (1...4).contains(rest.upperBound - page.end) {
                faults.insert(.truncated)
            }
            offset = next
        }

        let headers = Headers(of: splice, in: scanner.file)
        var stream = Stream(format: format, bytes: rest.lowerBound..<offset, faults: faults)
        stream.comments = headers.comments
        stream.mayHoldVideo = !hasOneTrack
        guard isIntact, hasOneTrack, let codec = headers.codec,
            let index = OggIndex(codec, splice: splice, headerCount: headers.count, in: scanner)
        else { return stream }
        stream.engine = index.sound.isEmpty ? .noSamples : .ogg(index)
        if index.hasJumped { stream.faults.insert(.timestampsJump) }
        // Seek points take for granted that nothing lies between the pages.
        if let end = previous?.end, splice.size == end - rest.lowerBound, index.isRegular {
            stream.seekPoints = SeekPoints(
                points + [SeekPoints.Point(offset: end, time: granule)], origin: codec.delay,
                ticksPerFrame: index.codec.ticksPerFrame)
        }
        return stream
    }

    /// An index of only the pages between two seek points of the stream in `bytes`, which an earlier
    /// decode found to have `sampleRate` and to end at the granule position `streamEnd`.
    static func index(
        from start: SeekPoints.Point, to end: SeekPoints.Point, of bytes: Range<Int>,
        sampleRate: Int, streamEnd: Int, in scanner: FileScanner
    ) -> OggIndex? {
        let headers = Headers(of: Splice(bytes), in: scanner.file)
        var codec = headers.codec
        if var opus = codec as? OpusCodec {
            opus.format.sampleRate = sampleRate
            codec = opus
        }
        guard let codec else { return nil }
        let headerCount = start.offset == bytes.lowerBound ? headers.count : 0
        return OggIndex(
            codec, splice: Splice(start.offset..<end.offset), headerCount: headerCount, in: scanner
        )?.asPart(endingAt: end.time, streamEnd: streamEnd)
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
