import WavecrestDecoding
import WavecrestWaveform

/// Audio of which only a part is known, because it is still arriving or is live.
///
/// Only a view that sets `takesPartialAudio` is given one. It has levels and nothing else, and
/// `Excerpt` reads what is missing as silence.
package struct PartialAudio: Audio {
    /// Nil while nothing has been measured.
    package let known: KnownAudio?
    /// For a live stream: how many of the latest seconds are shown when no range is asked for.
    package let liveSeconds: Double?
    /// Whether a live playlist has come to its end.
    package var hasEnded = false
    package let grain: Int
    /// For a file: the stage that it is in, such as "fetching", and how far that has come.
    package var progress: (stage: String, fraction: Double)?

    package init(_ known: KnownAudio?, liveSeconds: Double? = nil, grain: Int) {
        self.known = known
        self.liveSeconds = liveSeconds
        self.grain = grain
    }

    package var knownInfo: AudioInfo? { nil }

    package func summary() throws -> SummarizedAudio { throw ViewError.needsWholeAudio }
    package func run<Work: Job>(_: Work) throws -> Work.Output { throw ViewError.needsWholeAudio }

    package func remembered<Work: Job>(_: Work) throws -> Work.Output {
        throw ViewError.needsWholeAudio
    }

    /// The audio's likely length and format. With nothing known, it is one second of silence.
    package var likelyInfo: AudioInfo {
        var info = known?.info ?? AudioInfo(sampleRate: 48000, channelCount: 1, frames: 48000)
        info.frames = known?.expectedFrames ?? info.frames
        return info
    }

    /// The frames of `range`, and a length that holds them. The range may lie in the future.
    func place(_ range: TimeRange) -> (info: AudioInfo, frames: Range<Int>) {
        var info = likelyInfo
        var range = range
        if let liveSeconds, range == TimeRange() { range.start = info.duration - liveSeconds }
        let endsEarlier = known?.expectedFrames != nil || range.end == nil
        if endsEarlier,
            let frames = range.frames(sampleRate: info.sampleRate, audioFrames: info.frames)
        {
            return (info, frames)
        }
        range.end = range.end ?? range.start + 1
        let most = AudioBounds.frames.upperBound
        let frames = range.frames(sampleRate: info.sampleRate, audioFrames: most) ?? most - 1..<most
        info.frames = max(info.frames, frames.upperBound)
        return (info, frames)
    }

    func levels(of buckets: Buckets) -> Levels {
        known?.levels(of: buckets) ?? PartialSummary(channelCount: 1).levels(of: buckets)
    }
}

extension ViewError {
    static let needsWholeAudio = ViewError.invalidRequest(
        "A live stream has levels only: no tint, spectrum, tags or chapters. Leave that option out."
    )
}
