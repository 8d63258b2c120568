import WavecrestWaveform

/// How one spectrogram is measured.
package struct SpectrogramPlan: WindowPlan {
    package let fft: FFT
    package let bands: FrequencyBands
    package let layout: SpectrogramLayout
    fileprivate let grid: WindowGrid
    fileprivate let sampleRate: Int
    fileprivate let channelCount: Int

    /// Nil if audio at this rate holds none of the layout's frequencies.
    package init?(
        _ layout: SpectrogramLayout, over frames: Range<Int>, sampleRate: Int, channelCount: Int
    ) {
        fft = layout.transform(frameCount: frames.count, sampleRate: sampleRate)
        guard let bands = layout.bands.bands(of: fft, sampleRate: sampleRate) else { return nil }
        self.bands = bands
        self.layout = layout
        self.sampleRate = sampleRate
        self.channelCount = channelCount
        grid = WindowGrid(
            size: fft.size, across: frames, columns: layout.columnCount, grain: layout.grain)
    }

    package var frames: Range<Int> { max(grid.frames.lowerBound, 0)..<grid.frames.upperBound }

    package var levelCount: Int { layout.columnCount * columnSize }

    fileprivate var columnSize: Int { bands.count * (layout.splitsChannels ? channelCount : 1) }

    package func meter(from frame: Int) -> SpectrogramMeter { SpectrogramMeter(self, from: frame) }

    package func join(_ meters: [SpectrogramMeter]) -> Spectrogram {
        var levels = [Int16](repeating: Spectrogram.silence, count: levelCount)
        for (index, meter) in meters.enumerated() {
            meter.finish(before: meters[(index + 1)...])
            for (place, level) in zip((meter.firstColumn * columnSize)..., meter.levels) {
                levels[place] = max(levels[place], level)
            }
        }
        return Spectrogram(
            columnCount: layout.columnCount, bandCount: bands.count,
            channelCount: columnSize / bands.count, levels: levels)
    }

    /// Whether a worker's result has the shape that was asked for.
    package func describes(_ spectrogram: Spectrogram) -> Bool {
        spectrogram.columnCount == layout.columnCount && spectrogram.bandCount == bands.count
            && spectrogram.levels.count == levelCount
    }
}

/// Measures the columns that one segment touches.
package final class SpectrogramMeter: SampleSink {
    fileprivate private(set) var firstColumn = 0
    fileprivate private(set) var levels: [Int16] = []

    private let cutter: WindowCutter
    private let weights: BandWeights
    private let bandCount: Int
    private let columnSize: Int
    private let windowsPerColumn: Int
    /// One batch's bands, as `[band][lane]`.
    private let batch: AlignedBuffer<Float>
    /// The largest power so far in the column that is being measured, as `[channel][band]`.
    private let largest: AlignedBuffer<Float>
    /// The last window that was measured, if its column is not yet stored.
    private var openWindow: Int?

    fileprivate init(_ plan: SpectrogramPlan, from frame: Int) {
        cutter = WindowCutter(
            grid: plan.grid, fft: plan.fft, channelCount: plan.channelCount,
            splitsChannels: plan.layout.splitsChannels, from: frame)
        weights = BandWeights(plan.bands, fft: plan.fft, sampleRate: plan.sampleRate)
        bandCount = plan.bands.count
        columnSize = plan.columnSize
        windowsPerColumn = plan.grid.count / plan.layout.columnCount
        batch = AlignedBuffer(repeating: 0, count: bandCount * BatchTransform.laneCount)
        largest = AlignedBuffer(repeating: 0, count: columnSize)
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        cutter.consume(samples) { add($0, $1, $2) }
    }

    fileprivate func finish(before following: ArraySlice<SpectrogramMeter>) {
        cutter.finish(before: following.lazy.map(\.cutter), receiver: add)
        guard let openWindow else { return }
        for start in stride(from: 0, to: columnSize, by: bandCount) {
            store(column: openWindow / windowsPerColumn, from: start)
        }
    }

    private func add(_ windows: Range<Int>, _ channel: Int, _ power: UnsafePointer<Float>) {
        weights.sum(power, into: batch.start)
        let column = largest.start + channel * bandCount
        for (lane, window) in windows.enumerated() {
            for band in 0..<bandCount {
                column[band] = max(
                    column[band], batch.start[band * BatchTransform.laneCount + lane])
            }
            openWindow = (window + 1).isMultiple(of: windowsPerColumn) ? nil : window
            if openWindow == nil {
                store(column: window / windowsPerColumn, from: channel * bandCount)
            }
        }
    }

    /// Moves one channel's part of `largest` into `levels`.
    private func store(column: Int, from start: Int) {
        if levels.isEmpty { firstColumn = column }
        let offset = (column - firstColumn) * columnSize
        if offset == levels.count { levels += repeatElement(0, count: columnSize) }
        for index in start..<start + bandCount {
            levels[offset + index] = Spectrogram.level(of: largest.start[index])
            largest.start[index] = 0
        }
    }
}
