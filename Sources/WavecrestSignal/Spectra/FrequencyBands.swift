/// Adjoining ranges of frequency, from low to high.
///
///     let octaves = FrequencyBands(count: 8, range: 62.5...16000)
public struct FrequencyBands: Hashable, Sendable {
    /// The limits of the bands in hertz; one more than there are bands.
    public let edges: [Double]
    /// The middle of each band on its scale, in hertz.
    public let centers: [Double]
    package let scale: FrequencyScale

    private static let mostBands = 16_000_000

    /// The number of bands.
    public var count: Int { centers.count }

    package var range: ClosedRange<Double> { edges[0]...edges[count] }

    /// Cuts `range` into bands that are equally wide on `scale`.
    ///
    /// Fails unless `count` is from 1 to 16 million and `range` is finite and has a width. The range
    /// must start at 0 Hz or above, and on the logarithmic scale above 0 Hz.
    public init?(
        count: Int = 32, range: ClosedRange<Double> = 40...16000,
        scale: FrequencyScale = .logarithmic
    ) {
        guard (1...Self.mostBands).contains(count), range.upperBound.isFinite,
            range.lowerBound < range.upperBound,
            scale == .logarithmic ? range.lowerBound > 0 : range.lowerBound >= 0
        else { return nil }
        func frequency(_ band: Double) -> Double {
            let frequency = scale.frequency(at: band / Double(count), in: range)
            return min(max(frequency, range.lowerBound), range.upperBound)
        }
        edges = [range.lowerBound] + (1..<count).map { frequency(Double($0)) } + [range.upperBound]
        centers = (0..<count).map { frequency(Double($0) + 0.5) }
        self.scale = scale
    }

    /// One band for each bin. Those at 0 Hz and at half the sample rate are half as wide.
    package init(binsOf fft: FFT, sampleRate: Int) {
        let width = Double(sampleRate) / Double(fft.size)
        centers = (0..<fft.binCount).map { Double($0) * width }
        edges = [0] + centers.dropLast().map { $0 + width / 2 } + [Double(sampleRate) / 2]
        scale = .linear
    }
}
