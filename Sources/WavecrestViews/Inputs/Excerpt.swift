import WavecrestDecoding
import WavecrestOptions
import WavecrestWaveform

/// The part of some summarised audio that a view shows.
struct Excerpt: Sendable {
    let audio: any Audio
    let summarized: SummarizedAudio
    let frames: Range<Int>

    init(of audio: any Audio, range: TimeRange) async throws {
        self.audio = audio
        summarized = try await audio.summary()
        frames = try summarized.info.frames(in: range)
    }

    var info: AudioInfo { summarized.info }
    var start: Double { info.seconds(frames.lowerBound) }
    var end: Double { info.seconds(frames.upperBound) }
    var duration: Double { info.seconds(frames.count) }

    /// The tags and chapters, which `option` asks for. Throws if the caller has no right to them.
    func metadata(for option: Option<Bool>) throws(ViewError) -> Metadata {
        guard audio.mayReadTags else { throw .tagsForbidden(option: option.name) }
        // A summary from before tags were read is made again if its source is still there.
        guard let metadata = summarized.metadata else { throw .sourceEvicted }
        return metadata
    }

    /// The levels of `buckets`: from the summary if it is fine enough, and else from the source.
    ///
    /// The summary may move a bucket's edge a little, to the edge of one of its own bins. `exact`
    /// forbids that. An error about too much detail names `option`.
    func levels(of buckets: Buckets, exact: Bool = false, blaming option: String)
        async throws -> Levels
    {
        let summary = summarized.summary
        try ReplyLimits.require(
            numbers: buckets.count * info.channelCount, blaming: option,
            limit: 2 * ReplyLimits.numbers)
        if let points = audio.points { return points.levels(of: buckets) }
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
