/// Finds the end of a stream that ffmpeg will decode, and whether it is cut short.
///
/// Left alone, ffmpeg stops without a word at a join or a cut, and takes a closing tag for damage.
struct ForeignContainer {
    private let scanner: FileScanner
    private var stream: Stream

    private var start: Int { stream.bytes.lowerBound }
    private var end: Int { stream.bytes.upperBound }

    static func survey(_ format: FileFormat, in rest: Range<Int>, of scanner: FileScanner) -> Stream
    {
        let end = max(rest.lowerBound + 1, scanner.startOfTags(endingAt: rest.upperBound))
        var container = Self(
            scanner: scanner, stream: Stream(format: format, bytes: rest.lowerBound..<end))
        switch format {
        case .webm, .matroska:
            container.endAtNextHeader(markLength: 4)
            container.findLastTime()
        case .tta, .ape, .musepack, .amr, .sphere, .realmedia:
            container.endAtNextHeader(markLength: 6)
        case .flv, .wma, .voc, .dsf:
            container.endAtNextHeader(markLength: 6)
            container.walkUnits()
        case .mxf:
            // The keys of a file's later partitions differ from its first's only in the last of these.
            container.endAtNextHeader(markLength: 14)
            container.walkUnits()
        case .mpegts:
            container.walkTransportPackets()
        default:
            container.walkUnits()
        }
        return container.stream
    }

    /// For formats in which the next file shows only by starting as this one does.
    private mutating func endAtNextHeader(markLength: Int) {
        let mark = scanner.bytes(at: start, count: markLength)
        var offset = start
        while let found = scanner.find(mark, in: offset + 1..<end) {
            let head = scanner.bytes(at: found, count: 64)
            if markLength > 4 || head.find("webm") != nil || head.find("matroska") != nil {
                stream.bytes = start..<max(start + 1, scanner.startOfTags(endingAt: found))
                return
            }
            offset = found
        }
    }

    private mutating func walkUnits() {
        var offset = start
        var hasMedia = false
        while offset < end {
            let head = scanner.bytes(at: offset, count: FileFormat.unitHeaderSize)
            let length = stream.format.unitLength(head)
            // Segments of a broadcast each begin with a tag, which ffmpeg knows.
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
                readTracks(offset..<offset + length)
            }
            hasMedia = hasMedia || head.has("mdat", at: 4) || ![.m4a, .mp4].contains(stream.format)
            offset += length
        }
        if offset > end { stream.faults.insert(.truncated) }
    }

    /// ffmpeg finds its way back to the packets after damage, and does not say so.
    private mutating func walkTransportPackets() {
        func hasSync(at offset: Int) -> Bool { scanner.word(at: offset) >> 24 == 0x47 }
        // Blu-ray puts a time before each packet.
        let lead = (0..<5).allSatisfy { hasSync(at: start + $0 * 188) } ? 0 : 4
        let length = lead + 188
        var offset = start
        while offset + length <= end, hasSync(at: offset + lead) { offset += length }
        guard offset < end else { return }
        if startsOtherFile(at: offset) {
            stream.bytes = start..<offset
        } else {
            stream.faults.insert(offset + length > end ? .truncated : .decodeErrors)
        }
    }

    private func startsOtherFile(at offset: Int) -> Bool {
        let found = Sniffer.format(at: scanner.skipTags(from: offset), of: scanner)
        // Extensions of DTS, and video in other formats, lie between the units that we know.
        return found != nil && (found != stream.format || scanner.tagLength(at: offset) != nil)
    }

    /// Whether this unit is the first of another file of the same format.
    private func startsAgain(_ head: [UInt8]) -> Bool {
        // A WavPack block at sample 0 that has samples, and is for the first channels.
        let opensWavPack =
            head.has("wvpk") && head.number(at: 16, width: 4) == 0
            && head.number(at: 20, width: 4) != 0 && head.number(at: 25) & 8 != 0
        return head.has("ftyp", at: 4) || head.has("AVI ", at: 8) || opensWavPack
    }

    private mutating func readTracks(_ index: Range<Int>) {
        func boxes(_ name: String) -> [[UInt8]] {
            var bodies: [[UInt8]] = []
            _ = scanner.find([name], in: index) {
                bodies.append(scanner.bytes(at: $0 + 8, count: 16))
                return bodies.count == 64
            }
            return bodies
        }
        // The brand in the first box does not say whether there are pictures.
        guard !boxes("hdlr").contains(where: { $0.has("vide", at: 4) }) else { return }
        stream.format = .m4a
        // One track, played in one piece, whose frames all last as long but for the last.
        let times = boxes("stts").map { ($0.number(at: 0, width: 4), $0.number(at: 12, width: 4)) }
        guard times.count == 1, boxes("elst").allSatisfy({ $0.number(at: 0, width: 4) == 1 }) else {
            return
        }
        stream.hasEvenTimes = times[0].0 == 1 || times[0] == (2, 1)
        guard let movie = boxes("mvhd").first, let track = boxes("mdhd").first,
            let edit = boxes("elst").first
        else { return }
        // Some writers leave the padding out of the track's length, and others only out of the edit's.
        func field(_ box: [UInt8], _ offset: Int) -> Double {
            Double(box.number(at: offset, width: 4))
        }
        let seconds = min(
            (field(track, 12) - field(edit, 8)) / field(track, 8), field(edit, 4) / field(movie, 8))
        if (0..<1e9).contains(seconds) { stream.soundSeconds = seconds }
    }

    /// Browsers write no duration, but each cluster begins with its time, by custom in milliseconds.
    private mutating func findLastTime() {
        _ = scanner.find(["\u{1F}C\u{B6}u"], in: max(start, end - 1 << 20)..<end) { offset in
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
