private import WavecrestCSignal

/// The figures that come from sums over the samples.
struct LevelStatistics {
    private(set) var peak: Float = 0
    private var frameCount = 0.0
    private var sums: [Double]
    private var squares: [Double]
    /// The sum of left × right, for stereo.
    private var products = 0.0

    init(channelCount: Int) {
        sums = Array(repeating: 0, count: channelCount)
        squares = Array(repeating: 0, count: channelCount)
    }

    mutating func add(_ block: PlanarBlock) {
        frameCount += Double(block.count)
        for channel in sums.indices {
            peak = max(peak, wavecrest_peak(block[channel], block.count))
            sums[channel] += wavecrest_sum(block[channel], block.count)
            squares[channel] += wavecrest_dot(block[channel], block[channel], block.count)
        }
        if sums.count == 2 { products += wavecrest_dot(block[0], block[1], block.count) }
    }

    var rms: Double {
        (squares.reduce(0, +) / max(frameCount * Double(sums.count), 1)).squareRoot()
    }

    /// The mean of the channel that is furthest off centre; opposite offsets must not cancel.
    var dcOffset: Double { (sums.max { abs($0) < abs($1) } ?? 0) / max(frameCount, 1) }

    /// Pearson's coefficient. Nil unless there are two channels and both vary.
    var stereoCorrelation: Double? {
        guard sums.count == 2, frameCount > 0 else { return nil }
        let variances = zip(sums, squares).map { $1 - $0 * $0 / frameCount }
        // A constant channel has no variance, but rounding leaves a tiny one. Treat that as none.
        guard zip(variances, squares).allSatisfy({ $0 > $1 * 1e-9 }) else { return nil }
        let covariance = products - sums[0] * sums[1] / frameCount
        return min(max(covariance / (variances[0] * variances[1]).squareRoot(), -1), 1)
    }
}
