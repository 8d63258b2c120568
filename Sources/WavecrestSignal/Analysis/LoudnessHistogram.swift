import Glibc

/// The powers of any number of blocks, in constant memory, for the gates of EBU R 128.
///
/// libebur128 keeps either every block or a histogram that rounds each to 0.1 LU. This one has
/// steps of 0.01 LU and keeps exact sums, so only the place of a gate is rounded.
struct LoudnessHistogram {
    private struct Step {
        var count = 0
        var power = 0.0
    }

    private static let absoluteGate = -70.0
    private var steps = [Step](repeating: Step(), count: 12000)

    mutating func add(power: Double) {
        guard let index = index(of: 10 * log10(power)) else { return }
        steps[index].count += 1
        steps[index].power += power
    }

    /// The mean loudness of the blocks within 10 LU of the mean (ITU-R BS.1770).
    var integratedLoudness: Double? { Self.loudness(of: gated(at: -10)) }

    /// From the 10th to the 95th percentile of the blocks within 20 LU of the mean (EBU Tech 3342).
    var range: Double? {
        let kept = gated(at: -20)
        let count = kept.reduce(0) { $0 + $1.count }
        func percentile(_ fraction: Double) -> Double? {
            var rank = Int((Double(count - 1) * fraction).rounded())
            for step in kept where step.count > 0 {
                rank -= step.count
                if rank < 0 { return Self.loudness(of: [step]) }
            }
            return nil
        }
        guard let low = percentile(0.1), let high = percentile(0.95) else { return nil }
        return high - low
    }

    private func gated(at relativeGate: Double) -> ArraySlice<Step> {
        guard let mean = Self.loudness(of: steps[...]) else { return [] }
        return steps[(index(of: mean + relativeGate) ?? 0)...]
    }

    private func index(of loudness: Double) -> Int? {
        guard loudness >= Self.absoluteGate else { return nil }
        return Int(min((loudness - Self.absoluteGate) * 100, Double(steps.count - 1)))
    }

    private static func loudness(of steps: ArraySlice<Step>) -> Double? {
        let count = steps.reduce(0) { $0 + $1.count }
        return count > 0 ? 10 * log10(steps.reduce(0) { $0 + $1.power } / Double(count)) : nil
    }
}
