import WavecrestDecoding
import WavecrestSignal
import WavecrestViews

/// The level of each frequency band over time, from `AudioFile.spectrogram`.
public struct SpectrogramLevels: Equatable, Sendable {
    /// The middle of each column, in seconds from the start of the audio.
    public let times: [Double]
    /// The bands, from low to high.
    public let bands: FrequencyBands
    /// The levels as `decibels[column][band]`. A full-scale sine is 0, and silence is −200.
    public let decibels: [[Double]]

    init(
        _ spectrogram: Spectrogram, layout: SpectrogramLayout, of passage: Passage,
        in info: AudioInfo
    )
        throws(WavecrestError)
    {
        guard let bands = layout.bands.bands(of: layout.fft, sampleRate: info.sampleRate) else {
            throw WavecrestError(.invalidArgument, "The audio holds none of these frequencies.")
        }
        let frames = try convertingErrors { try info.frames(in: passage.range) }
        let start = info.seconds(frames.lowerBound)
        let step = info.seconds(frames.count) / Double(spectrogram.columnCount)
        let columns = 0..<spectrogram.columnCount
        self.bands = bands
        times = columns.map { start + (Double($0) + 0.5) * step }
        decibels = columns.map { spectrogram.decibels(column: $0) }
    }
}
