import WavecrestWaveform

/// How one spectrogram is measured.
package struct SpectrogramPlan: WindowPlan {
    package let fft: FFT
    package let bands: FrequencyBands
    package let layout: SpectrogramLayout
    let grid: WindowGrid
    let sampleRate: Int
    let channelCount: Int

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

    var columnSize: Int { bands.count * (layout.splitsChannels ? channelCount : 1) }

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
