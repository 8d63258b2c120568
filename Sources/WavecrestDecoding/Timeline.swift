/// Places decoded blocks on the file's clock, so that a waveform lines up with a player.
///
/// Blocks normally follow one another with nothing between them. A block's timestamp matters only
/// where it disagrees with that:
///
/// | The timestamp is                          | Then                                          |
/// |-------------------------------------------|-----------------------------------------------|
/// | before the file's start                   | The frames before the start are dropped       |
/// | late by no more than `jitter`, or early   | Nothing changes: timestamps are often rounded |
/// | later, by up to `longestGap`              | The gap is filled with silence                |
/// | later still, or back by over half a second| The block follows directly, and `hasJumped`   |
struct Timeline: Equatable, Sendable {
    /// What to do with one block.
    struct Placement {
        /// The frames of silence that come before it.
        var silence = 0
        /// The frames of it that are kept.
        var kept: Range<Int>
    }

    /// How far a container's timestamps can be trusted. Times are in seconds.
    struct Rules: Equatable {
        var usesTimestamps = true
        /// At least this much lateness counts as rounding.
        var jitter = 0.015
        var longestGap = 3600.0
        /// Whether sound before time zero is the encoder's delay. In a broadcast it is not: there
        /// the clock has merely wrapped around.
        var dropsNegativeTimes = true
    }

    /// A timestamp further from zero than this, in seconds, is taken as missing.
    static let latestTime = 1e10
    private static let longestStepBack = 0.5
    /// Matroska and FLV round their timestamps to this.
    private static let coarsestTick = 0.001
    /// A track that starts this little after the file does so by its codec's delay: 6.5 ms in Opus.
    private static let longestCodecDelay = 0.008

    /// The frames that have been placed so far, silence included.
    private(set) var position = 0
    /// Whether a jump in the timestamps was closed up.
    private(set) var hasJumped = false

    private let rules: Rules
    /// The time on the file's clock of frame 0. Nil until the first block decides it.
    private var start: Double?
    /// The time at which the sound ends and the encoder's padding begins.
    private let end: Double?
    /// The timestamp that a block would have if it followed the last one directly.
    private var expected: Double?
    /// The time at which the last block ended by its own timestamp.
    private var lastEnd = 0.0
    private var longestBlock = 0.0

    /// `start` is where the file's earliest track starts. Leave it out if this is the only track.
    init(_ rules: Rules, start: Double? = nil, end: Double? = nil) {
        self.rules = rules
        self.start = start.map { rules.dropsNegativeTimes ? max($0, 0) : $0 }
        self.end = end
        lastEnd = self.start ?? 0
    }

    /// How late the file starts on its own clock. Rounding does not count.
    var startTime: Double { start.flatMap { $0 > rules.jitter ? $0 : nil } ?? 0 }

    /// Places the next block. `timestamp` is in seconds, and nil if the block has none.
    mutating func place(frames: Int, sampleRate: Int, at timestamp: Double?) -> Placement {
        let rate = Double(sampleRate)
        func frameCount(_ seconds: Double) -> Int { Int((seconds * rate).rounded()) }
        let duration = Double(frames) / rate
        let stated = timestamp.flatMap {
            rules.usesTimestamps && abs($0) < Self.latestTime ? $0 : nil
        }
        let time = stated ?? lastEnd
        let start = start ?? (rules.dropsNegativeTimes ? max(time, 0) : time)
        self.start = start
        longestBlock = max(longestBlock, duration)

        var placement = Placement(kept: 0..<frames)
        if expected == nil, rules.dropsNegativeTimes, time < -Self.coarsestTick {
            placement.kept = min(frameCount(-time), frames)..<frames
        }
        if let end {
            placement.kept = placement.kept.clamped(to: 0..<max(0, frameCount(end - time)))
        }
        defer { lastEnd = time + duration }
        guard !placement.kept.isEmpty else { return placement }

        let lateness = time - (expected ?? start)
        // A lost packet makes the next one late by a whole block.
        let jitter =
            expected == nil ? Self.longestCodecDelay : max(rules.jitter, 0.75 * longestBlock)
        var placedAt = expected ?? time
        if lateness > rules.longestGap || expected != nil && lastEnd - time > Self.longestStepBack {
            hasJumped = true
            placedAt = time
        } else if lateness > jitter {
            placement.silence = frameCount(lateness)
            placedAt = time
        }
        expected = placedAt + duration
        position += placement.silence + placement.kept.count
        return placement
    }

    /// Moves on to `frame`, in a track that has no gaps, after a decoder has sought there.
    mutating func skip(to frame: Int, sampleRate: Int) {
        let seconds = Double(frame - position) / Double(sampleRate)
        expected = expected.map { $0 + seconds }
        lastEnd += seconds
        position = frame
    }
}
