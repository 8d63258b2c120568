import Glibc

/// All the figures of loudness, from libebur128's power of each 100 ms.
struct ProgramLoudness {
    /// The 400 ms of a momentary loudness, or the 3 s of a short-term one.
    struct Window {
        let power: Double
        let frames: Range<Int>

        var loudness: Double { 10 * log10(power) }
    }

    private static let momentarySteps = 4
    private static let shortTermSteps = 30
    /// The power of −120 LUFS. The filters ring on far below that after a sound has ended.
    private static let leastPower = 1e-12

    private(set) var loudestMomentary: Window?
    private(set) var loudestShortTerm: Window?
    private(set) var curve = LoudnessCurve()

    private let channels: [(index: Int, weight: Double, filter: R128Channel)]
    private let framesPerStep: Int
    private var framesInStep = 0
    private var stepCount = 0
    /// The power of the latest steps, oldest first.
    private var recent: [Double] = []
    private var momentary = LoudnessHistogram()
    private var shortTerm = LoudnessHistogram()

    /// Nil at sample rates for which loudness is not defined.
    init?(sampleRate: Int, roles: [ChannelRole]) {
        guard R128Channel.sampleRates.contains(sampleRate) else { return nil }
        framesPerStep = sampleRate / 10
        channels = roles.indices.filter { roles[$0].weight > 0 }.map {
            ($0, roles[$0].weight, R128Channel(sampleRate: sampleRate))
        }
        recent.reserveCapacity(Self.shortTermSteps)
    }

    var integrated: Double? { momentary.integratedLoudness }
    var range: Double? { shortTerm.range }

    mutating func add(_ block: PlanarBlock) {
        var offset = 0
        while offset < block.count {
            let count = min(block.count - offset, framesPerStep - framesInStep)
            for channel in channels {
                channel.filter.add(block[channel.index] + offset, count: count)
            }
            offset += count
            framesInStep += count
            if framesInStep == framesPerStep { finishStep() }
        }
    }

    private mutating func finishStep() {
        framesInStep = 0
        if recent.count == Self.shortTermSteps { recent.removeFirst() }
        recent.append(channels.reduce(0) { $0 + $1.weight * $1.filter.recentPower })
        stepCount += 1
        let brief = window(ofLast: Self.momentarySteps)
        let long = window(ofLast: Self.shortTermSteps)
        if let brief {
            momentary.add(power: brief.power)
            if brief.power > loudestMomentary?.power ?? Self.leastPower { loudestMomentary = brief }
        }
        if let long {
            shortTerm.add(power: long.power)
            if long.power > loudestShortTerm?.power ?? Self.leastPower { loudestShortTerm = long }
        }
        curve.add(momentary: brief?.power ?? 0, shortTerm: long?.power ?? 0)
    }

    private func window(ofLast steps: Int) -> Window? {
        guard recent.count >= steps else { return nil }
        return Window(
            power: recent.suffix(steps).reduce(0, +) / Double(steps),
            frames: (stepCount - steps) * framesPerStep..<stepCount * framesPerStep)
    }
}
