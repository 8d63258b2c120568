/// Reduces one segment of the audio to bins. `Summary.init(joining:sampleRate:)` makes the whole.
///
/// Bins lie on a grid that starts at the audio's first frame, so a segment may begin anywhere.
package final class SummarySegment: SampleSink {
    package let start: Int
    /// The frame after the last one taken.
    package private(set) var end: Int
    private(set) var binSize: Int
    var records: LevelRecords

    /// `start` is the segment's first frame. `expectedFrames` is the length of the whole audio,
    /// from which the bin size is chosen. Too low a guess costs a little time, but too high a guess
    /// gives a coarser summary, so leave it out when in doubt.
    package init(channelCount: Int, start: Int = 0, expectedFrames: Int = 0) {
        self.start = start
        end = start
        binSize = Summary.binSize(frames: expectedFrames, channelCount: channelCount)
        records = LevelRecords(channelCount: channelCount)
    }

    /// A segment whose bins have at least `binSize` frames, which is a power of two.
    package convenience init(channelCount: Int, start: Int = 0, binSize: Int) {
        self.init(channelCount: channelCount, start: start)
        self.binSize = binSize
    }

    /// Makes room for the frames up to `end`, so that the bins need not move as they grow.
    package func reserve(upTo end: Int) { records.reserve(bins.count(for: max(0, end - start))) }

    package func append(_ samples: UnsafeBufferPointer<Float>) { _ = reduce(samples) }

    package func accept(_ samples: UnsafeBufferPointer<Int16>) -> Float? { reduce(samples) }

    private func reduce(_ samples: UnsafeBufferPointer<some Reducible>) -> Float {
        let frames = samples.count / records.channelCount
        guard let samples = samples.baseAddress, frames > 0 else { return 0 }
        let position = end
        let newEnd = end + frames
        widenBins(to: Summary.binSize(frames: newEnd, channelCount: records.channelCount))
        let size = binSize
        let count = bins.count(for: newEnd - start)
        records.grow(to: count)
        end = newEnd
        return records.reduce(
            samples, frames: frames, into: position / size - start / size,
            in: Grouping(of: size, phase: position % size))
    }

    /// A segment with the same bins, for joining while this one goes on growing.
    package func copy() -> SummarySegment {
        let copy = SummarySegment(channelCount: records.channelCount, start: start)
        copy.end = end
        copy.binSize = binSize
        copy.records = records
        return copy
    }

    func widenBins(to size: Int) {
        guard size > binSize else { return }
        records = records.coarsened(
            into: Grouping(of: size / binSize, phase: start % size / binSize))
        binSize = size
    }

    private var bins: Grouping { Grouping(of: binSize, phase: start % binSize) }
}
