import WavecrestSystem

/// Finds the end of a stream that FFmpeg will decode, and whether it is cut short.
///
/// Left alone, FFmpeg stops without a word where another file is joined on or where this one is
/// cut, and it takes a closing tag for damage.
struct FFmpegContainer {
    /// More unexplained bytes than this after a stream may be sound, so they get a warning.
    private static let mostIgnoredBytes = 16384

    private let scanner: FileScanner
    private var stream: Stream

    private var start: Int { stream.bytes.lowerBound }
    private var end: Int { stream.bytes.upperBound }

    static func survey(_ format: FileFormat, in rest: Range<Int>, of scanner: FileScanner) -> Stream
    {
        let end = max(rest.lowerBound + 1, scanner.startOfTags(endingAt: rest.upperBound))
        var container = Self(
            scanner: scanner, stream: Stream(format: format, bytes: rest.lowerBound..<end))
        container.stream.mayHoldVideo = format.mayHoldVideo
        container.stream.lacksMovie = [.m4a, .mp4].contains(format)
        switch format {
        case .mpegts: container.walkTransportPackets()
        case .m4a, .mp4, .aac, .latm, .ac3, .eac3, .dts, .wavpack, .avi: container.walkUnits()
        default: container.endWhereStated()
        }
        if format == .webm || format == .matroska { container.guessLength() }
        return container.stream
    }

    /// For formats whose parts state their lengths and can be told from another file's.
    private mutating func walkUnits() {
        var offset = start
        var hasMedia = false
        while offset < end {
            let head = scanner.bytes(at: offset, count: FileFormat.unitHeaderSize)
            let length = stream.format.unitLength(head)
            // Segments of a broadcast each begin with a tag, which FFmpeg knows.
            if length == nil, stream.format == .aac, let tag = scanner.tagLength(at: offset) {
                offset += tag
                continue
            }
            if hasMedia, length == nil ? startsOtherFile(at: offset) : startsAgain(head) {
                stream.bytes = start..<offset
                return
            }
            guard let length else { return }
            if head.has("moov", at: 4), offset + length <= end {
                readMovie(offset + 8..<offset + max(length, 8))
            }
            hasMedia = hasMedia || head.has("mdat", at: 4) || ![.m4a, .mp4].contains(stream.format)
            offset += length
        }
        guard offset > end else { return }
        stream.faults.insert(.truncated)
        if hasMedia { stream.nextUnit = offset }
    }

    private mutating func readMovie(_ body: Range<Int>) {
        let movie = MP4Movie(body, in: scanner)
        stream.movie = movie
        stream.lacksMovie = false
        stream.mayHoldVideo = movie.hasVideo
        // The brand in the first box does not say whether there are pictures.
        if !movie.hasVideo { stream.format = .m4a }
    }

    /// For formats whose headers say where the stream ends.
    private mutating func endWhereStated() {
        let statedEnd = stream.format.statedEnd(of: stream.bytes, in: scanner)
        guard statedEnd != end else { return }
        if let statedEnd, statedEnd < end, startsFile(at: statedEnd) {
            stream.bytes = start..<statedEnd
            return
        }
        endAtNextHeader()
        guard let statedEnd else { return }
        if statedEnd > end {
            stream.faults.insert(.truncated)
        } else if scanner.skipZeros(from: statedEnd) < end - Self.mostIgnoredBytes {
            stream.faults.insert(.decodeErrors)
        }
        // These have no packets, so FFmpeg would decode whatever follows as noise.
        if stream.format == .sphere, statedEnd < end { stream.bytes = start..<statedEnd }
    }

    /// Ends the stream where another file starts with the same bytes. This finds a join even after a
    /// stream that is cut or damaged.
    private mutating func endAtNextHeader() {
        let isMatroska = stream.format == .webm || stream.format == .matroska
        guard let markLength = stream.format.markLength else { return }
        let mark = scanner.bytes(at: start, count: markLength)
        var offset = start
        while let found = scanner.find(mark, in: offset + 1..<end) {
            let head = scanner.bytes(at: found, count: 64)
            if !isMatroska || head.find("webm") != nil || head.find("matroska") != nil {
                stream.bytes = start..<max(start + 1, scanner.startOfTags(endingAt: found))
                return
            }
            offset = found
        }
    }

    /// After damage, FFmpeg finds its way back to the packets and does not say so.
    private mutating func walkTransportPackets() {
        func hasSync(at offset: Int) -> Bool { scanner.word(at: offset) >> 24 == 0x47 }
        // Blu-ray puts four bytes of time before each packet.
        let lead = (0..<5).allSatisfy { hasSync(at: start + $0 * 188) } ? 0 : 4
        let length = lead + 188
        var offset = start
        let joint = transportStreamJoint
        var tables = TransportTables()
        // Where the latest PAT lies. A recording begins with one.
        var latestAssociation = start
        while offset + length <= end, hasSync(at: offset + lead) {
            if offset > start, scanner.word(at: offset) == joint.number(at: 0, width: 4),
                scanner.bytes(at: offset, count: joint.count) == joint
            {
                stream.bytes = start..<offset
                return
            }
            let header = scanner.word(at: offset + lead)
            if header >> 8 & 0x1FFF == 0 { latestAssociation = offset }
            let beginsUnit = header & 0x40_0000 != 0
            if beginsUnit, tables.dropsSound(scanner.bytes(at: offset + lead, count: 188)) {
                stream.bytes = start..<(latestAssociation > start ? latestAssociation : offset)
                return
            }
            offset += length
        }
        guard offset < end else { return }
        if startsOtherFile(at: offset) {
            stream.bytes = start..<offset
        } else {
            stream.faults.insert(offset + length > end ? .truncated : .decodeErrors)
        }
    }

    private func startsFile(at offset: Int) -> Bool {
        Survey.stream(after: offset, in: scanner) != nil
    }

    /// As `startsFile`, but more units of this stream's own format do not count.
    private func startsOtherFile(at offset: Int) -> Bool {
        let found = Sniffer.format(at: scanner.skipTags(from: offset), of: scanner)
        // DTS has extensions, which we do not know, between the units that we do.
        return found != nil && (found != stream.format || scanner.tagLength(at: offset) != nil)
    }

    /// Whether this unit is the first of another file of the same format.
    private func startsAgain(_ head: [UInt8]) -> Bool {
        // A WavPack block that starts at sample 0, has samples, and is for the first channels.
        let opensWavPack =
            head.has("wvpk") && head.number(at: 16, width: 4) == 0
            && head.number(at: 20, width: 4) != 0 && head.number(at: 25) & 8 != 0
        return head.has("ftyp", at: 4) || head.has("AVI ", at: 8) || opensWavPack
    }

    /// Browsers write no duration into WebM. But each cluster begins with its time, by custom in
    /// milliseconds, so the last one gives a guess.
    private mutating func guessLength() {
        _ = scanner.find(["\u{1F}C\u{B6}u"], in: max(start, end - 1 << 18)..<end) { offset in
            let head = scanner.bytes(at: offset + 4, count: 24)
            let time = UInt8(head.number(at: 0)).leadingZeroBitCount + 1
            let width = head.number(at: time + 1) - 0x80
            if head.number(at: time) == 0xE7, (1...5).contains(width) {
                stream.likelySeconds = Double(head.number(at: time + 2, width: width)) / 1000 + 1
            }
            return false
        }
    }
}

extension FileFormat {
    /// WebM is left out. It has no attachments or padding, so FFmpeg's list of tracks settles it.
    fileprivate var mayHoldVideo: Bool {
        [.mp4, .matroska, .wma, .avi, .flv, .mpegts, .mpegps, .mxf, .realmedia].contains(
            self)
    }
}
