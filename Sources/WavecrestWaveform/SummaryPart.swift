import WavecrestBytes

/// The bins of some consecutive frames. It starts on a bin's edge, and only its last bin may be
/// short.
package struct SummaryPart: Equatable, Sendable {
    package private(set) var frames: Range<Int>
    package let binSize: Int
    private(set) var records: LevelRecords

    package var channelCount: Int { records.channelCount }
    /// The bins, as a summary stores them.
    package var binBytes: ArraySlice<UInt8> { records.storage }

    /// Whether any sample differs from zero.
    package var isAudible: Bool {
        (0..<records.count).contains { bin in
            (0..<channelCount).contains { records[bin, channel: $0].energy > 0 }
        }
    }

    /// Nil if the segment is empty, or does not start on a bin's edge.
    package init?(_ segment: SummarySegment) {
        guard segment.end > segment.start, segment.start.isMultiple(of: segment.binSize) else {
            return nil
        }
        self.init(segment.start..<segment.end, binSize: segment.binSize, records: segment.records)
    }

    /// A part from the `binBytes` of earlier ones.
    package init(_ frames: Range<Int>, binSize: Int, channelCount: Int, binBytes: [UInt8]) {
        let records = LevelRecords(channelCount: channelCount, bytes: binBytes[...])
        self.init(frames, binSize: binSize, records: records)
    }

    private init(_ frames: Range<Int>, binSize: Int, records: LevelRecords) {
        self.frames = frames
        self.binSize = binSize
        self.records = records
    }

    /// The size of one bin in `binBytes`.
    package static func bytesPerBin(channelCount: Int) -> Int {
        LevelRecords.stride(channelCount: channelCount)
    }

    /// The bin size that the summary of audio of this length has.
    package static func binSize(ofWhole frames: Int, channelCount: Int) -> Int {
        Summary.binSize(frames: frames, channelCount: channelCount)
    }

    /// The same sound at another time. `start` must be on a bin's edge.
    package func moved(to start: Int) -> SummaryPart {
        SummaryPart(start..<start + frames.count, binSize: binSize, records: records)
    }

    /// The part with bins up to `factor` times as wide. `factor` is a power of two.
    package func coarsened(by factor: Int) -> SummaryPart {
        let widest = 1 << min(frames.lowerBound.trailingZeroBitCount, 40)
        let size = min(binSize * factor, widest)
        return SummaryPart(
            frames, binSize: size, records: records.coarsened(into: Grouping(of: size / binSize)))
    }

    /// Adds `next` if it continues this part, and says whether it did.
    mutating func extend(by next: SummaryPart) -> Bool {
        guard next.frames.lowerBound == frames.upperBound, next.binSize == binSize else {
            return false
        }
        frames = frames.lowerBound..<next.frames.upperBound
        records.append(next.records, droppingFirst: 0)
        return true
    }

    package static func == (left: SummaryPart, right: SummaryPart) -> Bool {
        left.frames == right.frames && left.binSize == right.binSize
            && left.binBytes == right.binBytes
    }
}

extension SummaryPart: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        for number in [frames.lowerBound, frames.upperBound, binSize] { writer.write(number) }
        records.write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let start = try reader.read(in: 0...AudioBounds.frames.upperBound - 1)
        frames = start..<(try reader.read(in: start + 1...AudioBounds.frames.upperBound))
        binSize = try reader.read(in: 1...1 << 30)
        records = try LevelRecords(from: &reader)
        try reader.require(
            binSize.nonzeroBitCount == 1 && start.isMultiple(of: binSize)
                && records.count == (frames.count - 1) / binSize + 1)
    }
}

extension Summary {
    /// Writes what `write(to:)` writes before the bins. A caller that then appends the `binBytes`
    /// of all the parts has the bytes of their summary, and has never held them twice.
    package static func writeHead(
        sampleRate: Int, channelCount: Int, frames: Int, binSize: Int, to writer: inout ByteWriter
    ) {
        let size = ((frames - 1) / binSize + 1) * LevelRecords.stride(channelCount: channelCount)
        for number in [sampleRate, frames, binSize, channelCount, size] { writer.write(number) }
    }
}
