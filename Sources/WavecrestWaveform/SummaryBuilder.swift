/// Reduces one segment of the audio to bins. `Summary.init(joining:sampleRate:)` makes the whole.
///
/// Bins lie on a grid that starts at the audio's first frame, so a segment may begin anywhere.
package final class SummaryBuilder: SampleSink {
    package let start: Int
    /// The frame after the last one taken.
    package private(set) var end: Int
    private(set) var binSize: Int
    var records: Records

    /// `expectedFrames` is the length of the whole audio. Too low a guess costs a little time, but
    /// too high a guess gives a coarser summary, so leave it out when in doubt.
    package init(channelCount: Int, start: Int = 0, expectedFrames: Int = 0) {
        (self.start, end) = (start, start)
        binSize = Summary.binSize(frames: expectedFrames, channelCount: channelCount)
        records = Records(channelCount: channelCount)
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        guard var next = samples.baseAddress, samples.count >= records.channelCount else { return }
        let newEnd = end + samples.count / records.channelCount
        widenBins(to: Summary.binSize(frames: newEnd, channelCount: records.channelCount))
        let shift = binSize.trailingZeroBitCount
        records.grow(to: (newEnd - 1) >> shift - start >> shift + 1)
        while end < newEnd {
            let frames = min((end >> shift + 1) << shift, newEnd) - end
            records.reduce(next, frames: frames, into: end >> shift - start >> shift)
            next += frames * records.channelCount
            end += frames
        }
    }

    func widenBins(to size: Int) {
        guard size > binSize else { return }
        records = records.coarsened(by: size / binSize, phase: start % size / binSize)
        binSize = size
    }
}
