import WavecrestBytes

/// What a waveform needs to know of some audio, at every zoom.
///
/// It holds the least and greatest sample and the energy of each channel in small bins, with
/// coarser tiers above, so reading it costs in proportion to the output and not to the audio.
///
///     let summary = Summary(samples: samples, channelCount: 2, sampleRate: 44100)
///     let bars = summary?.levels(count: 100).rms()
public struct Summary: Sendable {
    /// Frames a second.
    public let sampleRate: Int
    /// The length of the audio in frames.
    public let frames: Int
    /// Frames in a bin of the finest tier; a power of two.
    package private(set) var binSize: Int
    private var tiers: [LevelRecords]
    /// Set if the second tier is empty, and the finest too unless it is in memory. Both are then read
    /// in pages.
    private var readPages: PageReader?

    /// How many bins of one tier make a bin of the next.
    static let fanOut = 8
    /// With more bytes than this, the second tier is not kept. That saves a ninth of the memory.
    private static let largestWithAllTiers = 16 << 20
    private static let mostLevels = 100_000_000

    /// The number of channels.
    public var channelCount: Int { tiers[0].channelCount }
    /// The length of the audio in seconds.
    public var duration: Double { Double(frames) / Double(sampleRate) }
    package var byteCount: Int { tiers.reduce(0) { $0 + $1.byteCount } }

    /// Summarises interleaved samples, of which 1 is full scale. One that is not finite counts as
    /// silence, and a part of a frame at the end is left out.
    ///
    /// Nil if there is not one whole frame, if `channelCount` is not from 1 to 1024, or if
    /// `sampleRate` is not from 1 Hz to 100 MHz.
    public init?(samples: [Float], channelCount: Int, sampleRate: Int) {
        guard AudioBounds.channelCounts.contains(channelCount),
            AudioBounds.sampleRates.contains(sampleRate)
        else { return nil }
        let builder = SummarySegment(channelCount: channelCount)
        builder.append(samples.map(AudioBounds.bounded))
        self.init(joining: [builder], sampleRate: sampleRate)
    }

    /// Joins the segments of one file, and frees each one's memory as it goes. Returns nil if they
    /// hold no frames, or do not follow one another from frame 0. Pass `tiered: false` to skip the
    /// coarser tiers if the summary will only be written out.
    package init?(joining segments: [SummarySegment], sampleRate: Int, tiered: Bool = true) {
        let segments = segments.filter { $0.end > $0.start }
        guard let last = segments.last,
            segments.map(\.start) == [0] + segments.dropLast().map(\.end)
        else { return nil }
        let binSize = segments.reduce(1) { max($0, $1.binSize) }
        var bins = LevelRecords(channelCount: last.records.channelCount)
        bins.reserve((last.end - 1) / binSize + 1)
        for segment in segments {
            segment.widenBins(to: binSize)
            let shared = segment.start.isMultiple(of: binSize) ? 0 : 1
            if shared > 0 { bins.merge(0..<1, of: segment.records, into: bins.count - 1) }
            bins.append(segment.records, droppingFirst: shared)
            segment.records = LevelRecords(channelCount: bins.channelCount)
        }
        self.init(bins, binSize: binSize, frames: last.end, sampleRate: sampleRate, tiered: tiered)
    }

    private init(
        _ bins: LevelRecords, binSize: Int, frames: Int, sampleRate: Int, tiered: Bool = true
    ) {
        self.binSize = binSize
        self.frames = frames
        self.sampleRate = sampleRate
        var tiers = [bins]
        if tiered, bins.byteCount > Self.largestWithAllTiers {
            tiers += [LevelRecords(channelCount: bins.channelCount), PageCache.outline(of: bins)]
            readPages = { pages in
                let range = pages.lowerBound * PageCache.bins..<pages.upperBound * PageCache.bins
                return Array(bins.slice(range).storage)
            }
        }
        while tiered, let top = tiers.last, top.count > Self.fanOut {
            tiers.append(top.coarsened(into: Grouping(of: Self.fanOut)))
        }
        self.tiers = tiers
    }

    /// Stands in for the summary of audio that has not been decoded. It has the bin size that the
    /// real one will have, but no bins: all its levels are zero.
    package init(silentFrames frames: Int, channelCount: Int, sampleRate: Int) {
        self.frames = frames
        self.sampleRate = sampleRate
        binSize = Self.binSize(frames: frames, channelCount: channelCount)
        tiers = [LevelRecords(channelCount: channelCount)]
    }

    /// The frames in a bin: usually 256. Short audio gets smaller bins, so that it can still be cut
    /// into a thousand buckets. Very long audio gets larger ones, to keep the summary under 64 MB.
    static func binSize(frames: Int, channelCount: Int) -> Int {
        func size(forAtMost bins: Int) -> Int {
            1 << (Int.bitWidth - (max(frames - 1, 0) / bins).leadingZeroBitCount)
        }
        let mostBins = 55_000_000 / LevelRecords.stride(channelCount: channelCount)
        return max(min(size(forAtMost: 16384), 256), size(forAtMost: mostBins))
    }

    /// The levels of `count` equal buckets across the audio, or across `range`, in frames.
    ///
    /// Edges move to the summary's nearest bin, and values repeat where buckets are finer than that.
    /// The range is clamped to the audio. There are no buckets if none of it is left, if `count` is
    /// below 1, or if `count` × `channelCount` is above 100 million.
    public func levels(count: Int, in range: Range<Int>? = nil) -> Levels {
        let range = (range ?? 0..<frames).clamped(to: 0..<frames)
        guard count > 0, count <= Self.mostLevels / channelCount, !range.isEmpty else {
            return Levels(LevelRecords(channelCount: channelCount)) { _ in 0 }
        }
        return levels(of: Buckets(range, count: count))
    }

    package func levels(of buckets: Buckets) -> Levels {
        guard byteCount > 0 else {
            let size = buckets.count * LevelRecords.stride(channelCount: channelCount)
            let zeros = ArraySlice<UInt8>(repeating: 0, count: size)
            return Levels(LevelRecords(channelCount: channelCount, bytes: zeros)) { _ in 1 }
        }
        let endBin = (buckets.range.upperBound + binSize - 1) / binSize
        func bin(at index: Int) -> Int {
            if index == 0 { return buckets.range.lowerBound / binSize }
            if index == buckets.count { return endBin }
            return min((buckets.edge(index) + binSize / 2) / binSize, endBin - 1)
        }
        let edges = (0...buckets.count).map(bin)
        var sums = LevelRecords(channelCount: channelCount, count: buckets.count)
        var pages = readPages.map { PageCache($0, channelCount: channelCount) }
        for index in 0..<buckets.count {
            cover(edges[index]..<edges[index + 1]) { tier, bins in
                if tier < PageCache.tiers,
                    pages?.merge(bins, of: tier, into: &sums, at: index) != nil
                {
                    return
                }
                sums.merge(bins, of: tiers[tier], into: index)
            }
        }
        return Levels(sums) { min(edges[$0 + 1] * binSize, frames) - edges[$0] * binSize }
    }

    /// Whether every bucket edge lies on a bin edge, so that `levels(of:)` is exact.
    package func matchesExactly(_ buckets: Buckets) -> Bool {
        buckets.begin(onMultiplesOf: binSize) && overhang(of: buckets.range) == 0
    }

    /// Whether the summary is fine enough for these buckets: rounding to bins moves no edge by more
    /// than a sixteenth of a bucket.
    package func resolves(_ buckets: Buckets) -> Bool {
        let movement = max(binSize / 2, overhang(of: buckets.range))
        return matchesExactly(buckets) || Double(movement * 16) <= buckets.width.value
    }

    /// Buckets for which the summary is fine enough, or nil if there are none. An end of the range
    /// that would move too far outward is moved inward instead, to its nearest bin.
    package func fitting(_ buckets: Buckets) -> Buckets? {
        var (start, end) = (buckets.range.lowerBound, buckets.range.upperBound)
        let most = buckets.width.value / 16
        if Double(overhang(of: start..<frames)) > most, buckets.edge(1) - start >= 2 * binSize {
            start += binSize - start % binSize
        }
        if Double(overhang(of: 0..<end)) > most,
            end - buckets.edge(buckets.count - 1) >= 2 * binSize
        {
            end -= end % binSize
        }
        let trimmed = buckets.trimmed(to: start..<end)
        return Double(binSize / 2) <= most && resolves(trimmed) ? trimmed : nil
    }

    /// How many frames are added at either end of a range when it is rounded outward to whole bins.
    /// Rounding outward ensures that no sample is dropped.
    private func overhang(of range: Range<Int>) -> Int {
        let end = min((range.upperBound + binSize - 1) / binSize * binSize, frames)
        return max(range.lowerBound % binSize, end - range.upperBound)
    }

    /// Covers a range of bins with as few bins of any tier as it can. Each tier gives only the bins
    /// at the two ends that do not fill a bin of the next. The middle is left to that coarser tier.
    private func cover(_ bins: Range<Int>, with take: (_ tier: Int, _ bins: Range<Int>) -> Void) {
        var lower = bins.lowerBound
        var upper = bins.upperBound
        for tier in tiers.indices {
            let above = ((lower + Self.fanOut - 1) / Self.fanOut, upper / Self.fanOut)
            guard above.0 < above.1, tier + 1 < tiers.count else {
                return take(tier, lower..<upper)
            }
            take(tier, lower..<above.0 * Self.fanOut)
            take(tier, above.1 * Self.fanOut..<upper)
            (lower, upper) = above
        }
    }
}

// A long summary can be used with only a sixty-fourth of it in memory. See `PageCache`.
extension Summary {
    /// The bytes of one page of the finest tier, as `write(to:)` writes it.
    package var pageSize: Int { PageCache.bins * LevelRecords.stride(channelCount: channelCount) }
    /// The bytes of the finest tier, which `write(to:)` writes last.
    package var finestSize: Int { binCount * LevelRecords.stride(channelCount: channelCount) }

    /// The same audio with one bin for each page. Nil if it has only one page.
    package var outline: Summary? {
        guard tiers.count > PageCache.tiers else { return nil }
        var outline = self
        outline.binSize *= PageCache.bins
        outline.tiers.removeFirst(PageCache.tiers)
        outline.readPages = nil
        return outline
    }

    /// Undoes `outline`. The result gives the same levels as the whole summary, bit for bit.
    package func refined(by readPages: @escaping PageReader) -> Summary {
        var whole = self
        whole.binSize /= PageCache.bins
        whole.tiers.insert(
            contentsOf: repeatElement(
                LevelRecords(channelCount: channelCount), count: PageCache.tiers),
            at: 0)
        whole.readPages = readPages
        return whole
    }

    private var binCount: Int { (frames - 1) / binSize + 1 }

    /// Some bins of the finest tier, wherever they are kept.
    func finest(_ bins: Range<Int>) -> LevelRecords {
        guard let readPages, tiers[0].count == 0 else { return tiers[0].slice(bins) }
        let first = bins.lowerBound / PageCache.bins * PageCache.bins
        return PageCache(readPages, channelCount: channelCount).read(covering: bins)
            .slice(bins.lowerBound - first..<bins.upperBound - first)
    }
}

/// Only the finest tier is written; the others follow from it.
extension Summary: ByteCodable {
    /// The bytes that `write(to:)` writes: five integers, and the finest tier.
    package var encodedSize: Int { 5 * 8 + finestSize }

    package func write(to writer: inout ByteWriter) {
        for number in [sampleRate, frames, binSize] { writer.write(number) }
        finest(0..<binCount).write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let sampleRate = try reader.read(in: AudioBounds.sampleRates)
        let frames = try reader.read(in: 1...AudioBounds.frames.upperBound)
        let binSize = try reader.read(in: 1...AudioBounds.frames.upperBound)
        let bins = try LevelRecords(from: &reader)
        try reader.require(binSize.nonzeroBitCount == 1 && bins.count == (frames - 1) / binSize + 1)
        self.init(bins, binSize: binSize, frames: frames, sampleRate: sampleRate)
    }
}
