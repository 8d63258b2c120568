import WavecrestWaveform

/// The latest levels of a live stream. Time counts from the first sound that was received.
package struct LiveHistory: Sendable {
    private let seconds: Double
    private var info: AudioInfo?
    private var summary = PartialSummary(channelCount: 1)
    /// The time at which the next part begins.
    private var clock = 0.0

    /// Keeps at least `seconds` of levels.
    package init(seconds: Double) { self.seconds = seconds }

    /// Nil until there is any sound.
    package var known: KnownAudio? { info.map { KnownAudio($0, outline: summary) } }

    /// Leaves a hole for sound that was lost.
    package mutating func skip(seconds: Double) {
        if info != nil { clock += min(max(seconds, 0), 1e6) }
    }

    /// A change of the rate or the channels clears the earlier levels. The time goes on.
    mutating func append(_ next: LivePart) {
        let (rate, part) = (next.sampleRate, next.part)
        if info?.sampleRate != rate || info?.channelCount != part.channelCount {
            summary = PartialSummary(channelCount: part.channelCount)
        }
        info = AudioInfo(
            sampleRate: rate, channelCount: part.channelCount, frames: 0,
            format: next.format.rawValue, mediaType: next.format.mediaType)
        // A stream's last bin may be short. It is counted as a whole one.
        let frames = (part.frames.count + part.binSize - 1) / part.binSize * part.binSize
        let start = max(
            Int((clock * Double(rate) / Double(part.binSize)).rounded()) * part.binSize, summary.end
        )
        summary.append(
            SummaryPart(
                start..<start + frames, binSize: part.binSize, channelCount: part.channelCount,
                binBytes: Array(part.binBytes)))
        clock = Double(start + frames) / Double(rate)
        // More than eight channels share the memory that eight would have.
        let kept = seconds * min(1, 8 / Double(part.channelCount))
        summary.drop(before: summary.end - Int(kept * Double(rate)))
    }
}
