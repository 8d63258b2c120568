import WavecrestSignal
import WavecrestWaveform

extension Analysis {
    /// Analyses interleaved samples, where ±1 is full scale. NaN and infinity count as silence.
    ///
    ///     let analysis = try Analysis(samples: samples, channelCount: 2, sampleRate: 48000)
    ///
    /// The channels are taken to be in the usual order: see `ChannelRole.usual(channelCount:)`.
    public init(
        samples: [Float], channelCount: Int, sampleRate: Int,
        settings: AnalysisSettings = AnalysisSettings()
    ) throws(WavecrestError) {
        try requireFormat(channelCount: channelCount, sampleRate: sampleRate)
        try settings.check()
        guard !samples.isEmpty else { throw WavecrestError(.noAudio, "There are no samples.") }
        guard samples.count.isMultiple(of: channelCount) else {
            throw WavecrestError(
                .invalidArgument,
                "\(samples.count) samples are not whole frames of \(channelCount) channels.")
        }
        let analyzer = Analyzer(
            settings, sampleRate: sampleRate,
            channels: ChannelRole.usual(channelCount: channelCount))
        analyzer.append(samples.map(AudioBounds.bounded))
        self = analyzer.analysis
    }
}
