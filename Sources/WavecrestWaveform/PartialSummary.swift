/// The parts of some audio that have been measured so far. What lies between or after them is
/// unknown, and reads as silence.
package struct PartialSummary: Sendable {
    /// Short parts are joined up to this many bins. A copy of the value then shares all but these.
    private static let mostJoinedBins = 1024

    package let channelCount: Int
    /// In order, and not overlapping.
    private var parts: [SummaryPart] = []

    package init(channelCount: Int) { self.channelCount = channelCount }

    /// The frame after the last one that is known.
    package var end: Int { parts.last?.frames.upperBound ?? 0 }
    package var byteCount: Int { parts.reduce(0) { $0 + $1.binBytes.count } }

    /// The part must have this summary's channels, and must not start before `end`.
    package mutating func append(_ part: SummaryPart) {
        precondition(part.channelCount == channelCount && part.frames.lowerBound >= end)
        if let last = parts.indices.last, parts[last].records.count < Self.mostJoinedBins,
            parts[last].extend(by: part)
        {
            return
        }
        parts.append(part)
    }

    /// Forgets the parts that end at `frame` or before.
    package mutating func drop(before frame: Int) {
        parts.removeFirst(parts.prefix { $0.frames.upperBound <= frame }.count)
    }

    /// The stretches of `range` that are not known.
    package func gaps(in range: Range<Int>) -> [Range<Int>] {
        let starts = [0] + parts.map(\.frames.upperBound)
        let ends = parts.map(\.frames.lowerBound) + [.max]
        return zip(starts, ends).map { ($0..<$1).clamped(to: range) }.filter { !$0.isEmpty }
    }

    /// The levels of the known frames in each bucket. Edges move to bins as in `Summary`.
    package func levels(of buckets: Buckets) -> Levels {
        var sums = LevelRecords(channelCount: channelCount, count: buckets.count)
        var counts = [Int](repeating: 0, count: buckets.count)
        var rest = parts[...]
        for index in 0..<buckets.count {
            let bucket = buckets.edge(index)..<buckets.edge(index + 1)
            rest = rest.drop { $0.frames.upperBound <= bucket.lowerBound }
            for part in rest.prefix(while: { $0.frames.lowerBound <= bucket.upperBound }) {
                let bins = part.bins(
                    of: bucket, isFirst: index == 0, isLast: index == buckets.count - 1,
                    mayBeEmpty: counts[index] > 0)
                sums.merge(bins, of: part.records, into: index)
                counts[index] +=
                    min(bins.upperBound * part.binSize, part.frames.count)
                    - min(bins.lowerBound * part.binSize, part.frames.count)
            }
            if counts[index] == 0 { sums.silence(index) }
        }
        return Levels(sums) { max(counts[$0], 1) }
    }
}

extension SummaryPart {
    /// The part's bins that count towards a bucket. A bucket that is narrower than a bin gets the
    /// bin in which it starts.
    fileprivate func bins(of bucket: Range<Int>, isFirst: Bool, isLast: Bool, mayBeEmpty: Bool)
        -> Range<Int>
    {
        func bin(at frame: Int, rounding: Int) -> Int {
            min(max(frame - frames.lowerBound + rounding, 0) / binSize, records.count)
        }
        let lower = bin(at: bucket.lowerBound, rounding: isFirst ? 0 : binSize / 2)
        let upper = bin(at: bucket.upperBound, rounding: isLast ? binSize - 1 : binSize / 2)
        guard lower == upper, !mayBeEmpty, frames.contains(bucket.lowerBound) else {
            return lower..<upper
        }
        let inside = bin(at: bucket.lowerBound, rounding: 0)
        return inside..<inside + 1
    }
}

extension LevelRecords {
    fileprivate mutating func silence(_ index: Int) {
        for channel in 0..<channelCount {
            self[index, channel: channel] = ChannelLevels(min: 0, max: 0, energy: 0)
        }
        self[mix: index] = MonoMix(min: 0, max: 0)
    }
}
