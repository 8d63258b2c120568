import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestText
import WavecrestWaveform

/// The options that say which spectrum to measure.
struct SpectrumRequest: Sendable {
    private static let timeOption = Option(
        "time", .time, "Measures one window, centred here. Default: the mean over the range.")

    static let options =
        [timeOption.spec] + TimeRange.options + FFT.options + BandLayout.options
        + DecibelRange.options

    var fft = FFT.standard
    var layout: BandLayout
    var range = TimeRange()
    var time: Double?

    func measure(_ audio: any Audio) async throws -> SpectrumBands {
        if let info = audio.knownInfo { _ = try bands(for: info) }
        let job =
            time.map { SpectrumJob(fft, atStartOf: audio.passage(TimeRange(start: $0))) }
            ?? SpectrumJob(fft, over: audio.passage(range))
        // The mean over the whole audio is stored: it costs a full decode, and every picture in the
        // style dancingBars needs it.
        let isWhole = time == nil && range == TimeRange()
        let measured = try await isWhole ? audio.remembered(job) : audio.run(job)
        let bands = try bands(for: measured.info)
        return SpectrumBands(info: measured.info, spectrum: try measured.result(), bands: bands)
    }

    /// Throws if the audio does not reach the time or the frequencies.
    private func bands(for info: AudioInfo) throws(OptionError) -> FrequencyBands {
        _ = try info.frames(in: range)
        // Replies round the duration to six decimals. The margin lets a caller pass that as `time`.
        if let time, time > info.duration + 1e-6 {
            throw Self.timeOption.error(
                "\(option: Self.timeOption) is \(JSON.number(time).text) s, but the audio ends at "
                    + "\(JSON.number(info.duration).text) s. Choose an earlier time.")
        }
        if let bands = layout.bands(of: fft, sampleRate: info.sampleRate) { return bands }
        throw layout.outOfReach(sampleRate: info.sampleRate)
    }
}

extension SpectrumRequest {
    init(_ options: Options) throws(OptionError) {
        self.init(
            fft: try FFT(options), layout: try BandLayout(options, defaultHighest: 16000),
            time: try options.value(Self.timeOption))
        if time == nil {
            range = try TimeRange(options)
        } else {
            options.note("\(option: Self.timeOption)")
        }
    }
}
