/// Measures buckets exactly, from samples instead of a summary.
package final class BucketMeter: SampleSink {
    /// The frames that it must be given.
    package let frames: Range<Int>
    fileprivate let buckets: Buckets
    fileprivate var records: LevelRecords
    fileprivate var position: Int
    private let first: Int
    private var index: Int

    /// `indices` are the buckets to measure. Default all.
    package init(_ buckets: Buckets, _ indices: Range<Int>? = nil, channelCount: Int) {
        let indices = indices ?? 0..<buckets.count
        let start =
            indices.lowerBound == 0 ? buckets.range.lowerBound : buckets.edge(indices.lowerBound)
        self.buckets = buckets
        frames = start..<buckets.edge(indices.upperBound)
        records = LevelRecords(channelCount: channelCount, count: indices.count)
        position = start
        first = indices.lowerBound
        index = first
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
    /// Joins meters that together cover their buckets, in order. Nil if any lacks samples.
    package init?(joining meters: [BucketMeter]) {
        guard let buckets = meters.first?.buckets,
            meters.allSatisfy({ $0.position == $0.frames.upperBound })
        else { return nil }
        var records = meters[0].records
        for meter in meters.dropFirst() { records.append(meter.records, droppingFirst: 0) }
        self.init(records) { buckets.edge($0 + 1) - buckets.edge($0) }
    }
}
