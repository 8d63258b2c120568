/// Measures buckets exactly, from samples instead of a summary.
package final class BucketMeter: SampleSink {
    /// The frames that it must be given.
    package let frames: Range<Int>
    fileprivate let buckets: Buckets
    fileprivate var records: LevelRecords
    fileprivate var position: Int
    /// The bucket of the first record.
    fileprivate let first: Int
    private var index: Int

    /// `frames` is the part of the buckets' range to measure, which may begin or end inside a bucket.
    /// Default all.
    package init(_ buckets: Buckets, frames: Range<Int>? = nil, channelCount: Int) {
        self.buckets = buckets
        self.frames = frames ?? buckets.range
        position = self.frames.lowerBound
        first = buckets.index(containing: position)
        index = first
        let last = buckets.index(containing: self.frames.upperBound - 1)
        records = LevelRecords(channelCount: channelCount, count: last + 1 - first)
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        guard var next = samples.baseAddress else { return }
        let end = min(position + samples.count / records.channelCount, frames.upperBound)
        while position < end {
            let edge = buckets.edge(index + 1)
            let frames = min(edge, end) - position
            records.reduce(next, frames: frames, into: index - first)
            next += frames * records.channelCount
            position += frames
            if position == edge { index += 1 }
        }
    }

    /// For a meter of all the buckets. Nil if the samples ended before the range did.
    package func finish() -> Levels? { Levels(joining: [self]) }
}

extension Levels {
    /// Joins meters that together cover their buckets' range. Nil if any lacks samples.
    package init?(joining meters: [BucketMeter]) {
        guard let leader = meters.first,
            meters.allSatisfy({ $0.position == $0.frames.upperBound })
        else { return nil }
        let buckets = leader.buckets
        var records = LevelRecords(channelCount: leader.records.channelCount, count: buckets.count)
        for meter in meters {
            records.merge(
                0..<meter.records.count, of: meter.records, into: meter.first, in: Grouping(of: 1))
        }
        self.init(records) { buckets.edge($0 + 1) - buckets.edge($0) }
    }
}
