import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestWaveform

/// Which spectrogram to measure, and how large it may come out.
struct SpectrogramRequest: Sendable {
    struct Result: Sendable {
        let info: AudioInfo
        let frames: Range<Int>
        let plan: SpectrogramPlan
        let spectrogram: Spectrogram
    }

    /// A bound on columns × `fftSize`. Each column costs one FFT however short the audio is, so the
    /// limit on the audio's length does not bound this work.
    private static let mostColumnSamples = 1 << 31

    private let layout: SpectrogramLayout
    private let range: TimeRange
    private let mostNumbers: Int
    private let labels: Int
    private let blamed: String

    /// Refuses a spectrogram whose levels, with `labels` more numbers for its axes, come to more
    /// than `mostNumbers`. The error tells the caller to change `option`.
    init(
        _ layout: SpectrogramLayout, range: TimeRange, mostNumbers: Int, labels: Int = 0,
        blaming option: String
    ) throws(OptionError) {
        self.layout = layout
        self.range = range
        self.mostNumbers = mostNumbers
        self.labels = labels
        blamed = option
        try requireRoom(for: layout.columnCount * (layout.bands.count ?? layout.fft.binCount))
        guard layout.columnCount * layout.fft.size > Self.mostColumnSamples else { return }
        throw FFT.sizeOption.error(
            "The number of columns times \(option: FFT.sizeOption) may be at most \(Self.mostColumnSamples). "
                + "Ask for fewer columns, or a smaller \(option: FFT.sizeOption).")
    }

    func measure(_ audio: any Audio) async throws -> Result {
        var layout = layout
        layout.grain = audio.grain
        let passage = audio.passage(range)
        func plan(for info: AudioInfo) throws(OptionError) -> SpectrogramPlan {
            let plan = SpectrogramPlan(
                layout, over: try info.frames(in: passage.range), sampleRate: info.sampleRate,
                channelCount: info.channelCount)
            guard let plan else { throw layout.bands.outOfReach(sampleRate: info.sampleRate) }
            try requireRoom(for: plan.levelCount)
            return plan
        }
        if let info = audio.knownInfo { _ = try plan(for: info) }
        let job = SpectrogramJob(layout, of: passage, mostLevels: mostNumbers - labels)
        let measured = try await audio.run(job)
        return Result(
            info: measured.info, frames: try measured.info.frames(in: passage.range),
            plan: try plan(for: measured.info), spectrogram: try measured.result())
    }

    private func requireRoom(for levels: Int) throws(OptionError) {
        try ReplyLimits.require(numbers: levels + labels, blaming: blamed, limit: mostNumbers)
    }
}
