/// Surveys a WAV or one of its kin, and above all works out where its samples really end.
///
/// The size in the header is often wrong. Writers to pipes leave a placeholder, recorders that lose
/// power leave zero or an old size, and 32 bits wrap around at 4 GiB.
struct PCMContainer {
    /// Chunks that hold only tags. The decoder is not shown them, so a broken one does no harm.
    private static let tagChunks = [
        "LIST", "id3 ", "ID3 ", "cue ", "bext", "cart", "smpl", "MARK", "INST", "NAME", "AUTH",
        "ANNO", "COMT", "info",
    ]

    private let header: PCMHeader
    private let start: Int
    private let size: Int
    private let scanner: FileScanner

    static func survey(_ format: FileFormat, in rest: Range<Int>, of scanner: FileScanner) -> Stream
    {
        let header = PCMHeader(format) { scanner.bytes(at: rest.lowerBound + $0, count: 32) }
        guard let header, header.samplesStart <= rest.count else {
            return Stream(format: format, bytes: rest)
        }
        return Self(header: header, start: rest.lowerBound, size: rest.count, scanner: scanner)
            .stream(format)
    }

    private func read(_ offset: Int) -> [UInt8] { scanner.bytes(at: start + offset, count: 32) }

    private func stream(_ format: FileFormat) -> Stream {
        let declaredEnd = header.end(by: header.dataSize, read: read)
        let (samplesEnd, end) =
            declaredEnd <= size
            ? ends(declared: max(declaredEnd, header.samplesStart)) : (size, size)
        var stream = Stream(format: format, bytes: start..<start + end)
        if isCutShort(declaredEnd: declaredEnd) { stream.faults.insert(.truncated) }

        let chunks = header.chunks + chunks(after: samplesEnd).list
        func body(of names: String...) -> [UInt8]? {
            chunks.first { chunk in names.contains { chunk.name.has($0) } }.map {
                scanner.bytes(at: start + $0.body.lowerBound, count: min($0.body.count, 1 << 15))
            }
        }
        let wave = body(of: "fmt ").map { WaveFormat($0, isBigEndian: header.isBigEndian) }
        stream.id3Offset = chunks.first { $0.name.has("id3 ") || $0.name.has("ID3 ") }
            .map { start + $0.body.lowerBound }
        let samples = start + header.samplesStart..<start + samplesEnd
        let isOversized = header.dataSize.width == 4 && samples.count > 0x7E00_0000
        // The library reads only the header of an oversized file, and then the bare samples.
        let shownEnd = isOversized ? header.samplesStart + 0x10000 : nil
        var splice = corrected(samplesEnd: shownEnd ?? samplesEnd, end: shownEnd ?? end)
        let tags = chunks.filter { chunk in Self.tagChunks.contains { chunk.name.has($0) } }
        if !tags.isEmpty { stream.pcmTags = splice }

        if wave?.holdsMPEG == true {
            let inner = MPEGIndex.survey(samples, of: scanner)
            stream.engine = inner.engine
            stream.faults.formUnion(inner.faults)
            return stream
        }
        let unknownName = [UInt8](latin1: format == .caf ? "free" : "JUNK")
        for tag in tags { splice.patch(unknownName, at: padded(tag.offset)) }
        var source = SndfileSource(splice: splice, oversizedData: isOversized ? samples : nil)
        source.layout = wave?.layout ?? body(of: "CHAN", "chan").flatMap(StatedLayout.init)
        source.mostFrames = wave?.frames(inBytes: samples.count) ?? .max
        stream.engine = .sndfile(source)
        return stream
    }

    /// The stream up to `end`, with true sizes in its header and with any missing padding put in.
    private func corrected(samplesEnd: Int, end: Int) -> Splice {
        var splice = Splice()
        for (from, pad) in zip([0] + header.missingPads, header.missingPads) {
            // Any byte will do as padding, so the one that follows is shown twice.
            splice.append(start + from..<start + pad + 1)
        }
        splice.append(start + (header.missingPads.last ?? 0)..<start + end)
        for case (let field?, let end) in [(header.dataSize, samplesEnd), (header.fileSize, end)] {
            let value = [UInt8](
                number: padded(end) - padded(field.origin), width: field.width,
                bigEndian: header.isBigEndian)
            splice.patch(value, at: padded(field.offset))
        }
        return splice
    }

    /// Where a byte of the stream lies once the missing padding is put in.
    private func padded(_ offset: Int) -> Int { offset + header.missingPads.count { $0 <= offset } }

    private func isCutShort(declaredEnd: Int) -> Bool {
        // Some writers count padding that they never write, which is no loss.
        declaredEnd > header.aligned(size)
            && !Self.isPlaceholder(declaredEnd - header.dataSize.origin)
    }

    /// Whether a size is one that programs write when they cannot know: a huge round number in
    /// binary or in decimal, perhaps less a header or rounded to whole frames.
    private static func isPlaceholder(_ size: Int) -> Bool {
        let isNearRound = [1 << 30, 500_000_000].contains { step in
            size >= step - 256 && (size + 256) % step <= 512
        }
        return isNearRound || size >= 1 << 59
            || [0x7EFF_0000...0x7F00_0100, 0x7FFF_0000...0x8000_0000, 0xFFFF_0000...0xFFFF_FFFF]
                .contains { $0.contains(size) }
    }

    /// Where the samples end and where the stream does, given a declared end that lies in the file.
    private func ends(declared: Int) -> (samples: Int, stream: Int) {
        let wraps = header.dataSize.width == 4 ? (size - declared) >> 32 : 0
        for samplesEnd in [declared, declared + wraps << 32] {
            let end = chunks(after: samplesEnd).end
            if end > samplesEnd + 7
                || isTrailer(at: end, afterSamples: end > header.samplesStart + 7)
            {
                return (samplesEnd, end)
            }
        }
        return (size, size)
    }

    /// The chunks that follow the samples, and where they end.
    private func chunks(after samplesEnd: Int) -> (list: [PCMHeader.Chunk], end: Int) {
        guard let style = header.style else { return ([], samplesEnd) }
        let fileEnd = header.fileSize.map { header.end(by: $0, read: read) } ?? size
        func chunk(at offset: Int) -> PCMHeader.Chunk? {
            let head = read(offset)
            guard head.count >= style.headerWidth, head.prefix(4).allSatisfy(\.isPrintable),
                !startsStream(at: offset)
            else { return nil }
            let body = offset + style.headerWidth
            let end = header.end(by: style.sizeField(ofChunkAt: offset), read: read)
            // Samples can look like a name, but hardly like a name and the right size.
            let isKnown = ["LIST", "id3 ", "ID3 "].contains { head.has($0) }
            let fits = end <= min(fileEnd, size) || abs(end - size) <= 1
            guard end >= body, isKnown || fits else { return nil }
            return PCMHeader.Chunk(
                name: Array(head.prefix(4)), offset: offset, body: body..<min(end, size))
        }
        var list: [PCMHeader.Chunk] = []
        var offset = samplesEnd
        // Not every writer pads its chunks.
        while let found = chunk(at: header.aligned(offset)) ?? chunk(at: offset) {
            if list.count < PCMHeader.mostChunks { list.append(found) }
            offset = found.body.upperBound
        }
        return (list, startsStream(at: offset) ? offset : min(header.aligned(offset), size))
    }

    private func startsStream(at offset: Int) -> Bool {
        Sniffer.format(at: start + offset, of: scanner) != nil
    }

    /// Whether what lies at `offset` is anything but more samples.
    private func isTrailer(at offset: Int, afterSamples: Bool) -> Bool {
        if offset == size || scanner.tagLength(at: start + offset) != nil { return true }
        if startsStream(at: offset) { return true }
        guard afterSamples else { return false }
        return size - offset < 4096 || scanner.bytes(at: start + offset, count: 4096).isText
            || scanner.skipZeros(from: start + offset) == scanner.size
    }
}

/// The `fmt ` chunk of a WAV, which says how its samples are coded.
private struct WaveFormat {
    private let body: [UInt8]
    private let isBigEndian: Bool

    init(_ body: [UInt8], isBigEndian: Bool) {
        self.body = body
        self.isBigEndian = isBigEndian
    }

    private var codec: Int { field(at: 0) }
    var holdsMPEG: Bool { codec == 0x50 || codec == 0x55 }

    /// Only the "extensible" form of the chunk has a channel mask.
    var layout: StatedLayout? {
        guard codec == 0xFFFE else { return nil }
        // The identifier of ambisonic B-format, whose channels are not for loudspeakers.
        if body.has("\u{21}\u{7}\u{D3}\u{11}", at: 28) { return .mask(0) }
        let mask = field(at: 20, width: 4)
        return mask == 0 ? nil : .mask(mask)
    }

    /// The frames in so many bytes of GSM or ADPCM, which come in blocks. Nil for other codecs.
    ///
    /// libsndfile takes the byte that pads an odd size for the start of one more block.
    func frames(inBytes count: Int) -> Int? {
        let blockSize = field(at: 12)
        let blockFrames = field(at: 18)
        guard [0x02, 0x11, 0x31].contains(codec), blockSize > 1, blockFrames > 0 else { return nil }
        return (count + blockSize - 2) / blockSize * blockFrames
    }

    private func field(at offset: Int, width: Int = 2) -> Int {
        body.number(at: offset, width: width, bigEndian: isBigEndian)
    }
}
