/// Measures buckets exactly, from samples instead of a summary. The first sample that it is given
/// must be the first of the buckets' range.
package final class BucketMeter: SampleSink {
    private let buckets: Buckets
    private var records: LevelRecords
    private var index = 0
    private var position: Int

    package init(_ buckets: Buckets, channelCount: Int) {
        self.buckets = buckets
        records = LevelRecords(channelCount: channelCount, count: buckets.count)
        position = buckets.range.lowerBound
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        guard var next = samples.baseAddress else { return }
        let end = min(position + samples.count / records.channelCount, buckets.range.upperBound)
        while position < end {
            let edge = buckets.edge(index + 1)
            let frames = min(edge, end) - position
            records.reduce(next, frames: frames, into: index)
            next += frames * records.channelCount
            position += frames
            if position == edge { index += 1 }
        }
    }

    /// Nil if the samples ended before the range did.
    package func finish() -> Levels? {
        guard position == buckets.range.upperBound else { return nil }
        return Levels(records) { buckets.edge($0 + 1) - buckets.edge($0) }
    }
}
