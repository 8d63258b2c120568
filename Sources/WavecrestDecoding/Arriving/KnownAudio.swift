import WavecrestWaveform

/// What has been measured so far of audio that is still arriving, or is live.
package struct KnownAudio: Sendable {
    /// The most bins that are read from `cells` for one set of buckets: 25 minutes.
    private static let mostFineBins = 1 << 18

    /// The format. Its `frames` are those up to the last one that is known.
    package let info: AudioInfo
    /// The likely length of the whole, if anything tells it.
    package let expectedFrames: Int?
    private let outline: PartialSummary
    /// The start of the same audio in finer bins, and what follows those.
    private let cells: CellFile?
    private let tail: SummaryPart?

    init(
        _ info: AudioInfo, expectedFrames: Int? = nil, outline: PartialSummary,
        cells: CellFile? = nil, tail: SummaryPart? = nil
    ) {
        var outline = outline
        if let tail { outline.append(tail) }
        self.info = AudioInfo(
            sampleRate: info.sampleRate, channelCount: info.channelCount, frames: outline.end,
            format: info.format, mediaType: info.mediaType)
        self.expectedFrames = expectedFrames.map { max($0, outline.end) }
        self.outline = outline
        self.cells = cells
        self.tail = tail
    }

    /// The memory that it holds.
    package var byteCount: Int { outline.byteCount }

    /// The stretches of `range` that have not been measured.
    package func gaps(in range: Range<Int>) -> [Range<Int>] { outline.gaps(in: range) }

    /// A bucket of which nothing is known is silent. No bin has fewer than 64 frames, so these
    /// levels keep to any caller's grain.
    package func levels(of buckets: Buckets) -> Levels {
        guard let cells else { return outline.levels(of: buckets) }
        let wanted = buckets.range.clamped(to: 0..<cells.end)
        let needsDetail =
            buckets.range.upperBound <= info.frames
            || buckets.width.value < Double(256 * cells.binSize)
        guard needsDetail, wanted.count / cells.binSize <= Self.mostFineBins,
            let part = cells.part(covering: wanted)
        else { return outline.levels(of: buckets) }
        var fine = PartialSummary(channelCount: info.channelCount)
        fine.append(part)
        guard buckets.range.upperBound > cells.end else { return fine.levels(of: buckets) }
        // Cells that came after a fault are only in the outline.
        guard outline.end == tail?.frames.upperBound ?? cells.end,
            tail?.frames.lowerBound ?? cells.end == cells.end
        else { return outline.levels(of: buckets) }
        if let tail { fine.append(tail) }
        return fine.levels(of: buckets)
    }
}
