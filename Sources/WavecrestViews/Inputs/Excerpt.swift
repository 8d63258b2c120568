import WavecrestDecoding
import WavecrestOptions
import WavecrestWaveform

/// The part of some audio that a view shows.
struct Excerpt: Sendable {
    private enum Source {
        case whole(SummarizedAudio)
        case partial(PartialAudio)
    }

    let audio: any Audio
    /// As it was asked for.
    let range: TimeRange
    /// For partial audio, its length is a guess.
    let info: AudioInfo
    let frames: Range<Int>
    private let source: Source

    init(of audio: any Audio, range: TimeRange) async throws {
        self.audio = audio
        self.range = range
        if let partial = audio as? PartialAudio {
            source = .partial(partial)
            (info, frames) = partial.place(range)
        } else {
            let summarized = try await audio.summary()
            source = .whole(summarized)
            info = summarized.info
            frames = try info.frames(in: range)
        }
    }

    /// Nil if only a part of the audio is known.
    var summarized: SummarizedAudio? {
        if case .whole(let summarized) = source { summarized } else { nil }
    }

    /// Whether more than levels can be measured, such as a tint. A file that is arriving is shown
    /// without, until it is whole. For a live stream that would be for ever, so this throws.
    var hasMoreThanLevels: Bool {
        get throws(ViewError) {
            guard case .partial(let partial) = source else { return true }
            guard partial.liveSeconds == nil else { throw .needsWholeAudio }
            return false
        }
    }

    /// The largest sample of all the audio that is known.
    var largestSample: Float {
        let everything = Buckets(0..<info.frames, count: 1)
        return switch source {
        case .whole(let summarized): summarized.summary.levels(of: everything).peaks()[0]
        case .partial(let partial): partial.levels(of: everything).peaks()[0]
        }
    }

    /// Levels from the summary, never from the source, even where its bins are wider than `buckets`.
    func summaryLevels(of buckets: Buckets) -> Levels {
        switch source {
        case .whole(let summarized):
            summarized.summary.levels(
                of: buckets.snapped(toGrain: audio.grain, audioFrames: info.frames))
        case .partial(let partial): partial.levels(of: buckets)
        }
    }

    var start: Double { info.seconds(frames.lowerBound) }
    var end: Double { info.seconds(frames.upperBound) }
    var duration: Double { info.seconds(frames.count) }

    /// The tags and chapters, which `option` asks for. Throws if the caller has no right to them.
    func metadata(for option: Option<Bool>) throws(ViewError) -> Metadata {
        guard audio.mayReadTags else { throw .tagsForbidden(option: option.name) }
        guard try hasMoreThanLevels else { return Metadata.empty }
        // A summary from before tags were read is made again if its source is still there.
        guard let metadata = summarized?.metadata else { throw .sourceEvicted }
        return metadata
    }

    /// The levels of `buckets`: from the summary if it is fine enough, and else from the source.
    ///
    /// The summary may move a bucket's edge a little, to the edge of one of its own bins. `exact`
    /// forbids that. An error about too much detail names `option`.
    func levels(of buckets: Buckets, exact: Bool = false, blaming option: String)
        async throws -> Levels
    {
        try ReplyLimits.require(
            numbers: buckets.count * info.channelCount, blaming: option,
            limit: 2 * ReplyLimits.numbers)
        if let points = audio.points { return points.levels(of: buckets) }
        guard let summary = summarized?.summary else { return summaryLevels(of: buckets) }
        func answers(_ buckets: Buckets) -> Bool {
            exact ? summary.matchesExactly(buckets) : summary.resolves(buckets)
        }
        if summary.binSize >= audio.grain && answers(buckets) { return summary.levels(of: buckets) }
        let allowed = buckets.snapped(toGrain: audio.grain, audioFrames: summary.frames)
        if answers(allowed) { return summary.levels(of: allowed) }
        if !exact, summary.binSize >= audio.grain, let fitted = summary.fitting(buckets) {
            return summary.levels(of: fitted)
        }
        return try await audio.run(MeasureJob(buckets: allowed, info: info))
    }
}
