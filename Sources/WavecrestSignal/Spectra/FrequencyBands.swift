import Glibc
import WavecrestSystem

/// How frequencies are spaced along an axis.
public struct FrequencyScale: Hashable, Sendable {
    private enum Kind: UInt8 { case linear, logarithmic, mel }

    private let kind: Kind

    /// Equal steps are equal numbers of hertz.
    public static let linear = FrequencyScale(kind: .linear)
    /// Equal steps are equal musical intervals.
    public static let logarithmic = FrequencyScale(kind: .logarithmic)
    /// Equal steps sound equally far apart: 2595 · log₁₀(1 + f / 700).
    public static let mel = FrequencyScale(kind: .mel)

    /// Where `frequency` lies along `range`, from 0 to 1.
    package func position(of frequency: Double, in range: ClosedRange<Double>) -> Double {
        (warp(frequency) - warp(range.lowerBound))
            / (warp(range.upperBound) - warp(range.lowerBound))
    }

    package func frequency(at position: Double, in range: ClosedRange<Double>) -> Double {
        let warped = warp(range.lowerBound) * (1 - position) + warp(range.upperBound) * position
        return switch kind {
        case .linear: warped
        case .logarithmic: exp(warped)
        case .mel: 700 * expm1(warped)
        }
    }

    private func warp(_ frequency: Double) -> Double {
        switch kind {
        case .linear: frequency
        case .logarithmic: log(frequency)
        case .mel: log1p(frequency / 700)
        }
    }
}

extension FrequencyScale: ByteCodable {
    package func write(to writer: inout ByteWriter) { writer.write(kind.rawValue) }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        guard let kind = Kind(rawValue: try reader.read()) else { throw MalformedBytes() }
        self.kind = kind
    }
}

/// Adjoining ranges of frequency, from low to high.
public struct FrequencyBands: Hashable, Sendable {
    /// The limits of the bands in hertz; one more than there are bands.
    public let edges: [Double]
    /// The middle of each band on its scale, in hertz.
    public let centers: [Double]
    package let scale: FrequencyScale

    /// The number of bands.
    public var count: Int { centers.count }

    package var range: ClosedRange<Double> { edges[0]...edges[count] }

    /// Cuts `range` into bands that are equally wide on `scale`.
    ///
    /// Fails unless there is a band, and `range` is finite, has a width and starts at 0 Hz or
    /// above; on the logarithmic scale, above.
    public init?(
        count: Int = 32, range: ClosedRange<Double> = 40...16000,
        scale: FrequencyScale = .logarithmic
    ) {
        guard count > 0, range.upperBound.isFinite, range.lowerBound < range.upperBound,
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
