/// Integrated loudness and loudness range, from libebur128's power of each 100 ms.
struct ProgramLoudness {
    private static let momentarySteps = 4
    private static let shortTermSteps = 30

    private let channels: [(index: Int, weight: Double, filter: R128Channel)]
    private let framesPerStep: Int
    private var framesInStep = 0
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
        if let power = meanPower(ofLast: Self.momentarySteps) { momentary.add(power: power) }
        if let power = meanPower(ofLast: Self.shortTermSteps) { shortTerm.add(power: power) }
    }

    private func meanPower(ofLast steps: Int) -> Double? {
        recent.count < steps ? nil : recent.suffix(steps).reduce(0, +) / Double(steps)
    }
}
