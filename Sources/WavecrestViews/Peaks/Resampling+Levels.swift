import WavecrestWaveform

extension Resampling {
    static func lowest(_ values: [Float], into count: Int) -> [Float] {
        Resampling.peak.pool(values.map(-), into: count).map(-)
    }

    /// Pools the values that were measured for `bins` buckets into `count`. Another number of
    /// them, as of the whole audio at the same width, is pooled in the same proportion, but never
    /// into more: only their largest is wanted, and repeats could outgrow any memory.
    func pool(_ values: [Float], bins: Int, count: Int) -> [Float] {
        guard values.count != bins else { return pool(values, into: count) }
        guard count < bins else { return values }
        return stride(from: 0, to: values.count, by: bins).flatMap { start in
            let tile = Array(values[start..<min(start + bins, values.count)])
            return pool(tile, into: max(tile.count * count / bins, 1))
        }
    }
}
