import Glibc
import WavecrestBytes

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
