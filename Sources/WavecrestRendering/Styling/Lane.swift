private import Glibc

/// The levels of one channel, or of all channels together, in equal stretches of time.
///
/// Its lists all have one length. Values are clamped to their range, and NaN counts as silence.
///
///     let lane = Lane(amplitudes: [0.2, 1, 0.4])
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
    /// The RMS at the playhead, not normalised, which drives the reactive movements. If nil, the
    /// amplitude at the playhead is used.
    public var rmsAtPlayhead: Double?

    /// If `minima`, `maxima` or `rms` is left out, or differs in length from `amplitudes`, it is
    /// filled in from the amplitudes.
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
        amplitudes.isEmpty ? 0 : amplitudes[index(at: place)]
    }

    /// The index of the level at a place from 0 to 1, or of the largest of all.
    func index(at place: Double?) -> Int {
        guard let place else { return amplitudes.max().flatMap(amplitudes.firstIndex) ?? 0 }
        let count = Double(amplitudes.count)
        return Int((place * count).clamped(0, count - 1))
    }

    /// A copy in which the levels up to `place` (from 0 to 1) are multiplied by `gain`.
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
