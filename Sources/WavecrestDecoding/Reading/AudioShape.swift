import WavecrestWaveform

/// What is known of some audio before it is decoded, when a job chooses the ranges that it wants.
struct AudioShape: Sendable {
    /// The frames of any audio, from its start to its end.
    static let everything = 0..<AudioBounds.frames.upperBound

    private static let shortestSegment = 1 << 19
    /// The last of these is then cut into three, which makes 18.
    private static let mostSegments = 16

    let sampleRate: Int
    /// Where each channel is meant to sound.
    let layout: [Speaker]
    /// The length. If no earlier decode has counted it, it may be missing or slightly off.
    let frames: Int?
    let canSeek: Bool
    /// See `StreamDecoder.isRepeatable`.
    var isRepeatable = true
    var fullScale = FullScale.usual

    var channelCount: Int { layout.count }

    /// Cuts `range` into segments that are worth decoding side by side, at multiples of `step` from
    /// its start. The cuts depend on the file alone, so results do not depend on the cores.
    func split(_ range: Range<Int>, multipleOf step: Int = 4096) -> [Range<Int>] {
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
        return range.split(at: cuts)
    }

    /// As `split`, for a job that may share its decode with the summary. Where the audio is not
    /// repeatable, each cut moves back to one of the `Grid`'s.
    func splitForSharing(_ range: Range<Int>, multipleOf step: Int = 4096) -> [Range<Int>] {
        let segments = split(range, multipleOf: step)
        guard !isRepeatable else { return segments }
        let grid = Grid.cuts(of: self)
        return range.split(at: segments.compactMap { part in grid.last { $0 <= part.lowerBound } })
    }
}

extension Range<Int> {
    /// The parts between those of `cuts` that lie inside it: `0..<9` at 4 gives `0..<4` and `4..<9`.
    func split(at cuts: [Int]) -> [Range<Int>] {
        let inside = Set(cuts).filter { lowerBound < $0 && $0 < upperBound }.sorted()
        return zip([lowerBound] + inside, inside + [upperBound]).map { $0..<$1 }
    }
}

/// Some frames, and the sink that gets them.
struct SinkRange<Sink: SampleSink> {
    let frames: Range<Int>
    let sink: Sink
    /// Whether one decoder must give all the frames, with no restart at the `Grid`'s cuts.
    let needsOneDecoder: Bool

    init(_ frames: Range<Int>, _ sink: Sink, needsOneDecoder: Bool = false) {
        self.frames = frames
        self.sink = sink
        self.needsOneDecoder = needsOneDecoder
    }
}
