import WavecrestWaveform

extension PeakPoints {
    /// The factor of `--amplitude-scale auto` for some points.
    ///
    /// As in audiowaveform, it brings the lowest sample to full scale if that is negative, even
    /// where the highest is then clipped.
    func gainToFullScale(_ points: Range<Int>) -> Double {
        guard !points.isEmpty else { return 1 }
        let lanes = (0..<laneCount).map { extremes(of: points, lane: $0) }
        let ends = [lanes.map(\.min).min() ?? 0, lanes.map(\.max).max() ?? 0]
        return abs(ends.map { $0 == 0 ? 1 : 32767 / Double($0) }.min() ?? 1)
    }
}

extension Int16 {
    /// The product, cut toward zero and clipped.
    init(_ value: Int, times gain: Double) {
        self.init(Swift.min(Swift.max(Double(value) * gain, -32768), 32767))
    }
}
