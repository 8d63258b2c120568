private import WavecrestCSignal

/// Finds the noise floor and the room tone, from the mean square of each 10 ms.
///
/// Both go by RMS. Noise at −65 dBFS has single samples above −60, so it is no silence to
/// `SilenceFinder`.
struct QuietFinder {
    /// The floor is the quietest 0.4 s, in steps of 0.1 s, as in Audacity's ACX Check.
    private static let floorSteps = 40
    private static let floorStride = 10
    /// Sound begins where 50 ms are over the threshold, so that a swell of rumble is not sound.
    private static let soundSteps = 5

    /// The mean square of the quietest window. Nil for audio that is shorter than one.
    private(set) var floor: Double?
    /// From the first frame that is more than room tone to the last.
    private(set) var sound: Range<Int>?

    private let threshold: Double
    private let framesPerStep: Int
    private var stepCount = 0
    private var framesInStep = 0
    private var squares = 0.0
    /// The mean squares of the latest steps, oldest first.
    private var recent: [Double] = []

    /// `threshold` is the mean square at which room tone ends.
    init(threshold: Double, sampleRate: Int) {
        self.threshold = threshold
        framesPerStep = max(sampleRate / 100, 1)
        recent.reserveCapacity(Self.floorSteps)
    }

    mutating func add(_ block: PlanarBlock) {
        var offset = 0
        while offset < block.count {
            let count = min(block.count - offset, framesPerStep - framesInStep)
            for channel in 0..<block.channelCount {
                let samples = block[channel] + offset
                squares += wavecrest_dot(samples, samples, count) / Double(block.channelCount)
            }
            offset += count
            framesInStep += count
            if framesInStep == framesPerStep { finishStep() }
        }
    }

    /// Also call this at the end of the audio, for a last step that is not whole.
    mutating func finishStep() {
        guard framesInStep > 0 else { return }
        let power = squares / Double(framesInStep)
        if recent.count == Self.floorSteps { recent.removeFirst() }
        recent.append(power)

        let start = stepCount * framesPerStep
        if power >= threshold, mean(ofLast: Self.soundSteps) >= threshold {
            sound = (sound?.lowerBound ?? start)..<start + framesInStep
        }
        stepCount += 1
        if recent.count == Self.floorSteps, stepCount.isMultiple(of: Self.floorStride) {
            floor = min(floor ?? .infinity, mean(ofLast: Self.floorSteps))
        }
        framesInStep = 0
        squares = 0
    }

    private func mean(ofLast steps: Int) -> Double {
        recent.suffix(steps).reduce(0, +) / Double(min(steps, recent.count))
    }
}
