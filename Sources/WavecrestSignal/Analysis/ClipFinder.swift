private import WavecrestCSignal

/// Finds runs of three or more samples of one channel and sign, at or above a threshold.
struct ClipFinder {
    private static let shortestRun = 3

    private(set) var sampleCount = 0
    /// The first places that clip, in frames. Runs within a tenth of a second are one place.
    private(set) var places: [Range<Int>] = []

    private let threshold: Float
    private let nearness: Int
    /// The length of each channel's current run of clipped samples. It is negative for a run of
    /// negative samples.
    private var runs: [Int]

    init(threshold: Float, sampleRate: Int, channelCount: Int) {
        self.threshold = threshold
        nearness = sampleRate / 10
        runs = Array(repeating: 0, count: channelCount)
    }

    mutating func add(_ block: PlanarBlock) {
        guard runs.indices.contains(where: { wavecrest_peak(block[$0], block.count) >= threshold })
        else {
            for channel in runs.indices { runs[channel] = 0 }
            return
        }
        for frame in 0..<block.count {
            for channel in runs.indices {
                let sample = block[channel][frame]
                let run = runs[channel]
                runs[channel] =
                    sample >= threshold
                    ? max(run, 0) + 1 : sample <= -threshold ? min(run, 0) - 1 : 0
                let length = abs(runs[channel])
                guard length >= Self.shortestRun else { continue }
                sampleCount += length == Self.shortestRun ? length : 1
                note(runEndingAt: block.position + frame + 1, length: length)
            }
        }
    }

    private mutating func note(runEndingAt end: Int, length: Int) {
        if let last = places.last, end - length <= last.upperBound + nearness {
            places[places.count - 1] = last.lowerBound..<end
        } else if places.count < Analysis.mostClips {
            places.append(end - length..<end)
        }
    }
}
