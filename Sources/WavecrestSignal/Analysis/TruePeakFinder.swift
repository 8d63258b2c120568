import Glibc
private import WavecrestCSignal

/// Finds the highest point of the wave between its samples.
///
/// libebur128 oversamples one value at a time, which takes longer than decoding. So a vectorised
/// filter of the same design finds the block that holds the peak, and the library measures that.
struct TruePeakFinder {
    /// For each point between two samples, the filter that gives it.
    private let phases: [[Float]]
    /// No filter's output exceeds its largest input by more than this factor.
    private let largestGain: Float
    private var highest: Float = 0
    /// One channel of the block that holds the peak, after its history.
    private var candidate: [Float] = []
    private var candidatePosition = 0

    init(sampleRate: Int) {
        let factor = sampleRate < 96000 ? 4 : sampleRate < 192_000 ? 2 : 1
        // A Hann-windowed sinc of 49 taps. At 2× each phase is 24 taps long.
        phases = (1..<factor).map { phase in
            stride(from: phase, to: 48, by: factor).map { tap in
                let taper = 0.5 - 0.5 * cos(2 * .pi * Double(tap) / 48)
                return Float(taper * sinc(Double(tap - 24) / Double(factor)))
            }
        }
        largestGain = phases.map { $0.reduce(0) { $0 + abs($1) } }.max() ?? 1
        candidate.reserveCapacity(PlanarBlock.history + PlanarBlock.largest)
    }

    mutating func add(_ block: PlanarBlock) {
        for channel in 0..<block.channelCount {
            let samples = block[channel] - PlanarBlock.history
            let count = PlanarBlock.history + block.count
            guard wavecrest_peak(samples, count) * largestGain > highest else { continue }
            var peak = wavecrest_peak(block[channel], block.count)
            for taps in phases {
                peak = max(
                    peak, wavecrest_filtered_peak(block[channel], block.count, taps, taps.count))
            }
            guard peak > highest else { continue }
            highest = peak
            candidatePosition = block.position
            candidate.removeAll(keepingCapacity: true)
            candidate += UnsafeBufferPointer(start: samples, count: count)
        }
    }

    /// The peak's magnitude, and the frame of the largest sample near it. Nil for silence.
    var peak: (magnitude: Double, frame: Int)? {
        guard let largest = candidate.indices.max(by: { abs(candidate[$0]) < abs(candidate[$1]) })
        else { return nil }
        // libebur128 uses the rate only to choose its oversampling factor, so pass one that selects
        // the same factor as ours.
        let meter = R128Channel(sampleRate: 192_000 / (phases.count + 1), measuresTruePeak: true)
        candidate.withUnsafeBufferPointer { samples in
            guard let start = samples.baseAddress else { return }
            meter.add(start, count: PlanarBlock.history)
            meter.add(start + PlanarBlock.history, count: samples.count - PlanarBlock.history)
        }
        return (meter.recentTruePeak, max(candidatePosition + largest - PlanarBlock.history, 0))
    }
}
