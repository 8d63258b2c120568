private import WavecrestCSignal
import WavecrestWaveform

/// Measures the energy of the lows, mids and highs in each bin of one segment of the audio.
package final class BandMeter: SampleSink {
    /// The filters' states are cleared of subnormal numbers after at most this many frames.
    private static let longestRun = 256

    private let channelCount: Int
    private let binSize: Int
    /// One for each pair of channels, with the energies of the bin that is being filled.
    private var filters: [wavecrest_crossover]
    private var sums: [SIMD8<Float>]
    /// The frames of the current bin so far. It is negative while the filters settle.
    private var filled: Int
    private var values: [BandSummary.Value] = []

    /// The first `settlingFrames` frames only prepare the filters. The first bin begins after them.
    package init(
        _ crossovers: Crossovers, sampleRate: Int, channelCount: Int, binSize: Int,
        settlingFrames: Int
    ) {
        // A crossover beyond what the sample rate can hold leaves the band above it empty.
        func fraction(_ hertz: Double) -> Double { min(hertz / Double(sampleRate), 0.499) }
        let filter = wavecrest_crossover_make(fraction(crossovers.low), fraction(crossovers.high))
        self.channelCount = channelCount
        self.binSize = binSize
        filters = Array(repeating: filter, count: (channelCount + 1) / 2)
        sums = Array(repeating: .zero, count: filters.count)
        filled = -settlingFrames
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        guard var next = samples.baseAddress else { return }
        var left = samples.count / channelCount
        while left > 0 {
            let frames = min(left, Self.longestRun, filled < 0 ? -filled : binSize - filled)
            for pair in filters.indices {
                var energies = SIMD8<Float>.zero
                let second = min(2 * pair + 1, channelCount - 1)
                withUnsafeMutablePointer(to: &energies) {
                    $0.withMemoryRebound(to: Float.self, capacity: 8) {
                        wavecrest_crossover_run(
                            &filters[pair], next + 2 * pair, next + second, channelCount, frames, $0
                        )
                    }
                }
                if filled >= 0 { sums[pair] += energies }
            }
            next += frames * channelCount
            left -= frames
            filled += frames
            if filled == binSize { closeBin() }
        }
    }

    /// The values of all its bins, of which the last may be partly filled.
    func finish() -> [BandSummary.Value] {
        if filled > 0 { closeBin() }
        return values
    }

    private func closeBin() {
        for channel in 0..<channelCount {
            for band in 0..<3 {
                let energy = sums[channel / 2][4 * (channel % 2) + band]
                values.append(BandSummary.value(of: energy / Float(binSize)))
            }
        }
        for pair in sums.indices { sums[pair] = .zero }
        filled = 0
    }
}
