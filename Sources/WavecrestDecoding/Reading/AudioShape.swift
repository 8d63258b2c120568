import WavecrestWaveform

/// What is known of some audio when a job chooses the parts that it wants.
package struct AudioShape: Sendable {
    /// The frames of any audio, from its start to its end.
    package static let everything = 0..<AudioBounds.frames.upperBound

    private static let shortestSegment = 1 << 19
    private static let mostSegments = 16

    package let sampleRate: Int
    /// Where each channel is meant to sound.
    package let layout: [Speaker]
    /// The length. Unless the job knew it, it may be missing or slightly off.
    package let frames: Int?
    let canSeek: Bool

    package var channelCount: Int { layout.count }

    /// Cuts `range` into segments that are worth decoding side by side, at multiples of `step` from
    /// its start. The cuts depend on the file alone, so results do not depend on the machine.
    package func split(_ range: Range<Int>, multipleOf step: Int = 4096) -> [Range<Int>] {
        guard canSeek, let frames else { return [range] }
        let length = min(range.upperBound, frames) - range.lowerBound
        let most = min(length / max(Self.shortestSegment, step), Self.mostSegments)
        guard most > 1 else { return [range] }
        // A power of two shares out evenly among the usual numbers of cores.
        let count = 1 << (Int.bitWidth - 1 - most.leadingZeroBitCount)
        // The last is cut into a half and two quarters, so that the cores finish together.
        let steps = length / step
        let tail = count > 2 && steps >= 4 * count ? [4 * count - 2, 4 * count - 1] : []
        let cuts = ((0..<count).map { 4 * $0 } + tail).map {
            range.lowerBound + steps * $0 / (4 * count) * step
        }
        return zip(cuts, cuts.dropFirst() + [range.upperBound]).map { $0..<$1 }
    }
}

/// Some frames, and the sink that gets them.
package struct Part<Sink: SampleSink> {
    package let frames: Range<Int>
    package let sink: Sink

    package init(_ frames: Range<Int>, _ sink: Sink) { (self.frames, self.sink) = (frames, sink) }
}
