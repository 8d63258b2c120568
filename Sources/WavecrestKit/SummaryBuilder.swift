import WavecrestWaveform

/// Makes a summary from samples as they come, without keeping them.
///
///     let builder = try SummaryBuilder(channelCount: 2, sampleRate: 48000)
///     for block in blocks { builder.append(block) }
///     let summary = try builder.summary()
///
/// The result does not depend on how the samples were cut into blocks, but for rounding.
public final class SummaryBuilder {
    /// The number of channels.
    public let channelCount: Int
    /// Frames a second.
    public let sampleRate: Int

    private let segment: SummarySegment
    /// The samples of a last frame that is not yet whole.
    private var partialFrame: [Float] = []

    /// `channelCount` is from 1 to 1024, and `sampleRate` from 1 Hz to 100 MHz.
    public init(channelCount: Int, sampleRate: Int) throws(WavecrestError) {
        try requireFormat(channelCount: channelCount, sampleRate: sampleRate)
        self.channelCount = channelCount
        self.sampleRate = sampleRate
        segment = SummarySegment(channelCount: channelCount)
    }

    /// The number of whole frames so far.
    public var frames: Int { segment.end }

    /// Takes the next interleaved samples, where ±1 is full scale. NaN and infinity count as
    /// silence. A block may end in the middle of a frame, which the next block then completes.
    public func append(_ samples: some Sequence<Float>) {
        var block = partialFrame + samples.map(AudioBounds.bounded)
        partialFrame = block.suffix(block.count % channelCount)
        block.removeLast(partialFrame.count)
        segment.append(block)
    }

    /// Takes the next interleaved 16-bit samples.
    public func append(pcm16 samples: some Sequence<Int16>) {
        append(samples.lazy.map { Float($0) / 32768 })
    }

    /// The summary of all the whole frames so far. You can go on appending afterwards, as when
    /// drawing a recording while it grows. Throws `noAudio` before the first whole frame.
    public func summary() throws(WavecrestError) -> Summary {
        guard let summary = Summary(joining: [segment.copy()], sampleRate: sampleRate) else {
            throw WavecrestError(.noAudio, "No whole frame has been appended yet.")
        }
        return summary
    }
}
