/// Works out where the samples of a WAV or one of its kin really end.
///
/// Writers to pipes leave a placeholder, recorders that lose power leave zero or an old size, and
/// 32 bits wrap around at 4 GiB.
struct PCMContainer {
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
        var faults: Faults = []
        var (samplesEnd, end) = (size, size)
        if declaredEnd <= size {
            (samplesEnd, end) = ends(declared: max(declaredEnd, header.samplesStart))
        } else if declaredEnd > size + 7
            || header.style.map({ $0.aligned(size) < declaredEnd }) ?? true
        {
            // Some writers count padding that they never write, which is no loss.
            if !isPlaceholder(declaredEnd - header.dataSize.origin) { faults.insert(.truncated) }
        }

        let samples = start + header.samplesStart..<start + samplesEnd
        var stream = Stream(format: format, bytes: start..<start + end, faults: faults)
        if header.holdsMPEG {
            let inner = MPEGIndex.survey(samples, of: scanner)
            stream.engine = inner.engine
            stream.faults.formUnion(inner.faults)
            return stream
        }
        var source = SndfileSource(splice: Splice(stream.bytes))
        if header.dataSize.width == 4, samples.count > 0x7E00_0000 {
            source.oversizedData = samples
            (samplesEnd, end) = (header.samplesStart + 0x10000, header.samplesStart + 0x10000)
            source.splice = Splice(start..<start + end)
        }
        for case (let field?, let end) in [(header.dataSize, samplesEnd), (header.fileSize, end)] {
            let value = [UInt8](
                number: end - field.origin, width: field.width, bigEndian: header.isBigEndian)
            source.splice.patch(value, at: field.offset)
        }
        stream.engine = .sndfile(source)
        return stream
    }

    /// The sizes that programs write when they cannot know: all ones, or just under 2^31 or 2^63.
    private func isPlaceholder(_ size: Int) -> Bool {
        [0x7EFF_0000...0x7F00_0100, 0x7FFF_0000...0x8000_0100, 0xFFFF_0000...0xFFFF_FFFF]
            .contains { $0.contains(size) } || size >= 1 << 59
    }

    /// Where the samples end and where the stream does, given a size that fits in the file.
    private func ends(declared: Int) -> (samples: Int, stream: Int) {
        let wraps = header.dataSize.width == 4 ? (size - declared) >> 32 : 0
        for samplesEnd in [declared, declared + wraps << 32] {
            let end = endOfChunks(from: samplesEnd)
            if end > samplesEnd + 7
                || isTrailer(at: end, afterSamples: end > header.samplesStart + 7)
            {
                return (samplesEnd, end)
            }
        }
        return (size, size)
    }

    /// Skips the chunks that follow the samples.
    private func endOfChunks(from samplesEnd: Int) -> Int {
        guard let style = header.style else { return samplesEnd }
        let fileEnd = header.fileSize.map { header.end(by: $0, read: read) } ?? size
        func endOfChunk(at offset: Int) -> Int? {
            let chunk = read(offset)
            guard chunk.count >= style.headerWidth, chunk.prefix(4).allSatisfy(\.isPrintable),
                !startsStream(at: offset)
            else { return nil }
            let end = header.end(by: style.sizeField(ofChunkAt: offset), read: read)
            // Samples can look like a name, but hardly like a name and the right size.
            let isKnown = ["LIST", "id3 ", "ID3 "].contains { chunk.has($0) }
            let fits = end <= min(fileEnd, size) || abs(end - size) <= 1
            return end >= offset + style.headerWidth && (isKnown || fits) ? min(end, size) : nil
        }
        var offset = samplesEnd
        // Not every writer pads its chunks.
        while let end = endOfChunk(at: style.aligned(offset)) ?? endOfChunk(at: offset) {
            offset = end
        }
        return startsStream(at: offset) ? offset : min(style.aligned(offset), size)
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
