private import WavecrestCSignal

/// Which bins fall in which band. A bin that an edge cuts is shared in proportion, so no power is
/// lost or counted twice, and a band narrower than a bin still gets its part.
struct BandWeights {
    private let bands: [wavecrest_band]

    init(_ bands: FrequencyBands, fft: FFT, sampleRate: Int) {
        let top = Double(fft.size / 2)
        let edges = bands.edges.map { min($0 / Double(sampleRate) * Double(fft.size), top) }
        self.bands = zip(edges, edges.dropFirst()).map { low, high in
            func share(of bin: Double) -> Float {
                let from = max(bin - 0.5, 0)
                let to = min(bin + 0.5, top)
                return Float(max(0, min(high, to) - max(low, from)) / (to - from))
            }
            let first = low.rounded()
            let last = high.rounded()
            return wavecrest_band(
                first: UInt32(first), last: UInt32(last), first_share: share(of: first),
                last_share: last > first ? share(of: last) : 0)
        }
    }

    private init(_ bands: [wavecrest_band]) { self.bands = bands }

    var count: Int { bands.count }

    /// Removes duplicate work. All bands that lie inside one bin are fixed shares of that bin's
    /// power, so the bin is measured once. Returns the weights to measure, and for each original
    /// band its index in them and its share.
    func condensed() -> (measured: BandWeights, shares: [(index: Int, share: Float)]) {
        var measured: [wavecrest_band] = []
        let shares = bands.map { band -> (index: Int, share: Float) in
            guard band.first == band.last else {
                measured.append(band)
                return (measured.count - 1, 1)
            }
            if measured.last.map({ ($0.first, $0.last) != (band.first, band.last) }) ?? true {
                measured.append(
                    wavecrest_band(
                        first: band.first, last: band.last, first_share: 1, last_share: 0))
            }
            return (measured.count - 1, band.first_share)
        }
        return (BandWeights(measured), shares)
    }

    func sums(of power: [Double]) -> [Double] {
        bands.map { band in
            let first = Int(band.first)
            let last = Int(band.last)
            let outer =
                power[first] * Double(band.first_share) + power[last] * Double(band.last_share)
            return power[first..<max(first, last)].dropFirst().reduce(outer, +)
        }
    }

    /// The same for a batch of windows, from `[bin][lane]` to `[band][lane]`.
    func sum(_ power: UnsafePointer<Float>, into sums: UnsafeMutablePointer<Float>) {
        wavecrest_sum_bands(power, bands, bands.count, sums)
    }
}
