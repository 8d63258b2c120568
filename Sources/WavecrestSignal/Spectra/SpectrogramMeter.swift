import WavecrestWaveform

/// Measures the columns that one segment touches.
package final class SpectrogramMeter: SampleSink {
    private(set) var firstColumn = 0
    private(set) var levels: [Int16] = []

    private let cutter: WindowCutter
    private let weights: BandWeights
    /// For each band, the index in `weights` that it is measured from, and its share of that power.
    private let shares: [(index: Int, share: Float)]
    private let columnSize: Int
    private let windowsPerColumn: Int
    /// One batch's bands, as `[band][lane]`.
    private let batch: AlignedBuffer<Float>
    /// The largest power so far in the column that is being measured, as `[channel][band]`.
    private let largest: AlignedBuffer<Float>
    /// The last window that was measured, if its column is not yet stored.
    private var openWindow: Int?

    init(_ plan: SpectrogramPlan, from frame: Int) {
        cutter = WindowCutter(
            grid: plan.grid, fft: plan.fft, channelCount: plan.channelCount,
            splitsChannels: plan.layout.splitsChannels, from: frame)
        (weights, shares) = BandWeights(plan.bands, fft: plan.fft, sampleRate: plan.sampleRate)
            .condensed()
        columnSize = plan.columnSize
        windowsPerColumn = plan.grid.count / plan.layout.columnCount
        batch = AlignedBuffer(repeating: 0, count: weights.count * BatchTransform.laneCount)
        largest = AlignedBuffer(repeating: 0, count: weights.count * columnSize / shares.count)
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        cutter.consume(samples) { add($0, $1, $2) }
    }

    func finish(before following: ArraySlice<SpectrogramMeter>) {
        cutter.finish(before: following.lazy.map(\.cutter), receiver: add)
        guard let openWindow else { return }
        for channel in 0..<columnSize / shares.count {
            store(column: openWindow / windowsPerColumn, channel: channel)
        }
    }

    private func add(_ windows: Range<Int>, _ channel: Int, _ power: UnsafePointer<Float>) {
        weights.sum(power, into: batch.start)
        let column = largest.start + channel * weights.count
        let count = weights.count
        for (lane, window) in windows.enumerated() {
            for band in 0..<count {
                column[band] = max(
                    column[band], batch.start[band * BatchTransform.laneCount + lane])
            }
            openWindow = (window + 1).isMultiple(of: windowsPerColumn) ? nil : window
            if openWindow == nil {
                store(column: window / windowsPerColumn, channel: channel)
            }
        }
    }

    /// Moves one channel's part of `largest` into `levels`.
    private func store(column: Int, channel: Int) {
        if levels.isEmpty { firstColumn = column }
        let offset = (column - firstColumn) * columnSize
        if offset == levels.count { levels += repeatElement(0, count: columnSize) }
        let powers = largest.start + channel * weights.count
        for (place, band) in zip((offset + channel * shares.count)..., shares) {
            levels[place] = Spectrogram.level(of: powers[band.index] * band.share)
        }
        powers.update(repeating: 0, count: weights.count)
    }
}
