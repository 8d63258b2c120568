private import Glibc

/// The levels of one channel, or of all channels together, in equal stretches of time.
///
/// Its lists all have one length. Values are clamped to their range, and NaN counts as silence.
public struct Lane: Hashable, Sendable {
    /// Heights from 0 to 1, after any normalising and scaling.
    public let amplitudes: [Double]
    /// The lowest sample of each stretch, from −1 to 1.
    public let minima: [Double]
    /// The highest sample of each stretch, from −1 to 1.
    public let maxima: [Double]
    /// The RMS of each stretch, on the scale of `maxima`.
    public let rms: [Double]
    /// Frequency bands at the playhead, from 0 to 1, if they were measured. Of any length.
    public let bands: [Double]?
    /// The true RMS at the playhead, which drives the reactive movements. Without it, the
    /// amplitude there serves.
    public var rmsAtPlayhead: Double?

    /// A list that is left out, or whose length is not that of `amplitudes`, is taken from them.
    public init(
        amplitudes: [Double], minima: [Double] = [], maxima: [Double] = [], rms: [Double] = [],
        bands: [Double]? = nil
    ) {
        let heights = amplitudes.map { $0.clamped(0, 1) }
        func signed(_ values: [Double]) -> [Double]? {
            values.count == heights.count ? values.map { $0.isNaN ? 0 : $0.clamped(-1, 1) } : nil
        }
        self.amplitudes = heights
        self.minima = signed(minima) ?? heights.map { -$0 }
        self.maxima = signed(maxima) ?? heights
        self.rms = signed(rms)?.map { abs($0) } ?? heights
        self.bands = bands?.map { $0.clamped(0, 1) }
    }

    /// Gentle hills, to show while there is no audio.
    package static func placeholder(count: Int) -> Lane {
        Lane(amplitudes: (0..<max(0, count)).map { 0.2 + 0.35 * wobble($0) })
    }

    /// A fixed, uneven sequence from 0 to 1.
    static func wobble(_ index: Int) -> Double {
        0.5 + 0.3 * sin(Double(index) * 0.9) + 0.2 * sin(Double(index) * 2.3 + 1)
    }

    /// The amplitude at a place from 0 to 1, or the largest of all.
    func amplitude(at place: Double?) -> Double {
        guard let place, !amplitudes.isEmpty else { return amplitudes.max() ?? 0 }
        let count = Double(amplitudes.count)
        return amplitudes[Int((place * count).clamped(0, count - 1))]
    }

    /// With the levels whose centre is at or before a place multiplied by a gain.
    func boosted(by gain: Double, upTo place: Double) -> Lane {
        func boost(_ values: [Double]) -> [Double] {
            let last = place * Double(values.count) - 0.5 + 1e-9
            return values.enumerated().map { Double($0) <= last ? $1 * gain : $1 }
        }
        return Lane(
            amplitudes: boost(amplitudes), minima: boost(minima), maxima: boost(maxima),
            rms: boost(rms), bands: bands.map(boost))
    }
}
