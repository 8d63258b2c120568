import WavecrestDecoding
import WavecrestSignal
import WavecrestWaveform

/// A spectrum in bands: what the forms of `spectrum` and the style `dancingBars` show.
struct SpectrumBands: Sendable {
    let info: AudioInfo
    let spectrum: Spectrum
    let bands: FrequencyBands

    var decibels: [Double] { spectrum.decibels(in: bands) }

    /// From 0 to 1, with the defaults of `spectrum`: at `time`, or else over the excerpt.
    static func levels(of excerpt: Excerpt, time: Double?, count: Int) async throws
        -> [Double]
    {
        // For the whole audio, leave the end open: that is the range whose spectrum is stored.
        let end = excerpt.frames.upperBound < excerpt.info.frames ? excerpt.end : nil
        let request = SpectrumRequest(
            layout: BandLayout(count: max(count, 1)),
            range: TimeRange(start: excerpt.start, end: end),
            time: time.map { min(max($0, 0), excerpt.info.duration) })
        return try await request.measure(excerpt.audio).decibels.map(DecibelRange.spectrum.share)
    }
}
