import WavecrestSystem

/// What a waveform needs to know of some audio, at every zoom.
///
/// It holds the least and greatest sample and the energy of each channel in small bins, with
/// coarser tiers above, so reading it costs in proportion to the output and not to the audio.
public struct Summary: Sendable {
    /// Frames a second.
    public let sampleRate: Int
    /// The length of the audio in frames.
    public let frames: Int
    /// Frames in a bin of the finest tier; a power of two.
    package let binSize: Int
    private let tiers: [Records]

    private static let fanOut = 8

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
        let limit = AudioBounds.largestSample
        let builder = SummaryBuilder(channelCount: channelCount)
        builder.append(samples.map { $0.isFinite ? min(max($0, -limit), limit) : 0 })
        self.init(joining: [builder], sampleRate: sampleRate)
    }

    /// Joins segments, emptying each as it goes. Nil if they hold no frames, or do not follow one
    /// another from frame 0. A summary that is only to be written can do without coarser tiers.
    package init?(joining segments: [SummaryBuilder], sampleRate: Int, tiered: Bool = true) {
        let segments = segments.filter { $0.end > $0.start }
        guard let last = segments.last,
            segments.map(\.start) == [0] + segments.dropLast().map(\.end)
        else { return nil }
        let binSize = segments.reduce(1) { max($0, $1.binSize) }
        var bins = Records(channelCount: last.records.channelCount)
        bins.reserve((last.end - 1) / binSize + 1)
        for segment in segments {
            segment.widenBins(to: binSize)
            let shared = segment.start.isMultiple(of: binSize) ? 0 : 1
            if shared > 0 { bins.merge(0..<1, of: segment.records, into: bins.count - 1) }
            bins.append(segment.records, droppingFirst: shared)
            segment.records = Records(channelCount: bins.channelCount)
        }
        self.init(bins, binSize: binSize, frames: last.end, sampleRate: sampleRate, tiered: tiered)
    }

    private init(_ bins: Records, binSize: Int, frames: Int, sampleRate: Int, tiered: Bool = true) {
        (self.binSize, self.frames, self.sampleRate) = (binSize, frames, sampleRate)
        var tiers = [bins]
        while tiered, let top = tiers.last, top.count > Self.fanOut {
            tiers.append(top.coarsened(into: Groups(of: Self.fanOut)))
        }
        self.tiers = tiers
    }

    /// 256 frames as a rule. Finer for short audio, so that it still gives a thousand buckets, and
    /// wider only to keep all tiers under 64 MB.
    static func binSize(frames: Int, channelCount: Int) -> Int {
        func size(forAtMost bins: Int) -> Int {
            1 << (Int.bitWidth - (max(frames - 1, 0) / bins).leadingZeroBitCount)
        }
        let mostBins = 55_000_000 / Records.stride(channelCount: channelCount)
        return max(min(size(forAtMost: 16384), 256), size(forAtMost: mostBins))
    }

    /// The levels of `count` equal buckets across the audio, or across `range`, in frames.
    ///
    /// Edges move to the summary's nearest bin, and values repeat where buckets are finer than that.
    /// The range is clamped to the audio. If none of it is left, or `count` is below 1, there are
    /// no buckets.
    public func levels(count: Int, in range: Range<Int>? = nil) -> Levels {
        let range = (range ?? 0..<frames).clamped(to: 0..<frames)
        guard count > 0, !range.isEmpty else {
            return Levels(Records(channelCount: channelCount)) { _ in 0 }
        }
        return levels(of: Buckets(range, count: count))
    }

    package func levels(of buckets: Buckets) -> Levels {
        let endBin = (buckets.range.upperBound + binSize - 1) / binSize
        func bin(at index: Int) -> Int {
            if index == 0 { return buckets.range.lowerBound / binSize }
            if index == buckets.count { return endBin }
            return min((buckets.edge(index) + binSize / 2) / binSize, endBin - 1)
        }
        let edges = (0...buckets.count).map(bin)
        var sums = Records(channelCount: channelCount, count: buckets.count)
        for index in 0..<buckets.count {
            merge(edges[index]..<edges[index + 1], into: &sums, at: index)
        }
        return Levels(sums) { min(edges[$0 + 1] * binSize, frames) - edges[$0] * binSize }
    }

    /// Whether `levels(of:)` moves no edge at all.
    package func matchesExactly(_ buckets: Buckets) -> Bool {
        buckets.begin(onMultiplesOf: binSize) && overhang(of: buckets.range) == 0
    }

    /// Whether `levels(of:)` moves no edge by more than a sixteenth of a bucket.
    package func resolves(_ buckets: Buckets) -> Bool {
        let movement = max(binSize / 2, overhang(of: buckets.range))
        return matchesExactly(buckets) || Double(movement * 16) <= buckets.width.value
    }

    /// The ends of a range move outward, so that no sample is dropped.
    private func overhang(of range: Range<Int>) -> Int {
        let end = min((range.upperBound + binSize - 1) / binSize * binSize, frames)
        return max(range.lowerBound % binSize, end - range.upperBound)
    }

    /// Takes the ragged ends from each tier, and leaves the middle to the one above.
    private func merge(_ bins: Range<Int>, into sums: inout Records, at index: Int) {
        var (lower, upper) = (bins.lowerBound, bins.upperBound)
        for tier in tiers.indices {
            let above = ((lower + Self.fanOut - 1) / Self.fanOut, upper / Self.fanOut)
            guard above.0 < above.1, tier + 1 < tiers.count else {
                return sums.merge(lower..<upper, of: tiers[tier], into: index)
            }
            sums.merge(lower..<above.0 * Self.fanOut, of: tiers[tier], into: index)
            sums.merge(above.1 * Self.fanOut..<upper, of: tiers[tier], into: index)
            (lower, upper) = above
        }
    }
}

/// Only the finest tier is written; the others follow from it.
extension Summary: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        for number in [sampleRate, frames, binSize] { writer.write(number) }
        tiers[0].write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let sampleRate = try reader.read(in: AudioBounds.sampleRates)
        let frames = try reader.read(in: 1...AudioBounds.frames.upperBound)
        let binSize = try reader.read(in: 1...AudioBounds.frames.upperBound)
        let bins = try Records(from: &reader)
        try reader.require(binSize.nonzeroBitCount == 1 && bins.count == (frames - 1) / binSize + 1)
        self.init(bins, binSize: binSize, frames: frames, sampleRate: sampleRate)
    }
}
