import WavecrestWaveform

extension Resampling {
    static func lowest(_ values: [Float], into count: Int) -> [Float] {
        Resampling.peak.pool(values.map(-), into: count).map(-)
    }

    /// Pools the values of `bins` buckets into `count` values.
    ///
    /// With `normalize=file`, `values` covers the whole audio and so has another length. It is then
    /// pooled in the same ratio, one tile of `bins` values at a time. It is never stretched: only
    /// its largest value is needed, and repeating values could take unbounded memory.
    func pool(_ values: [Float], bins: Int, count: Int) -> [Float] {
        guard values.count != bins else { return pool(values, into: count) }
        guard count < bins else { return values }
        return stride(from: 0, to: values.count, by: bins).flatMap { start in
            let tile = Array(values[start..<min(start + bins, values.count)])
            return pool(tile, into: max(tile.count * count / bins, 1))
        }
    }
}
