import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestText
import WavecrestViews
import WavecrestWaveform

// Each `range` is in seconds. Nil is the whole audio, and an end past the audio means its end.
extension AudioFile {
    /// A bound on the levels of one spectrogram, and on the pixels of its picture.
    private static let mostLevels = 32_000_000
    /// A bound on columns × FFT size, since each column costs an FFT however short the audio is.
    private static let mostColumnSamples = 1 << 31

    /// Loudness, peaks, clipping and silences.
    ///
    ///     let analysis = try await audio.analysis()
    ///     print(analysis.loudness ?? -.infinity, analysis.silences.count)
    public func analysis(
        range: ClosedRange<Double>? = nil, settings: AnalysisSettings = AnalysisSettings()
    ) async throws(WavecrestError) -> Analysis {
        try settings.check()
        let passage = try passage(range)
        return try await source.run(AnalysisJob(settings, of: passage)).value(of: passage)
    }

    /// The mean spectrum over a range.
    ///
    ///     let spectrum = try await audio.spectrum(range: 10...20)
    ///     print(spectrum.peakFrequency() ?? 0)
    public func spectrum(range: ClosedRange<Double>? = nil, fft: FFT = .standard)
        async throws(WavecrestError) -> Spectrum
    {
        let passage = try passage(range)
        return try await source.run(SpectrumJob(fft, over: passage)).value(of: passage)
    }

    /// The spectrum of one window, centred on `time` in seconds.
    public func spectrum(at time: Double, fft: FFT = .standard) async throws(WavecrestError)
        -> Spectrum
    {
        try require("time", time, in: 0...Timecode.longest)
        let passage = Passage(TimeRange(start: time), info: source.knownInfo)
        return try await source.run(SpectrumJob(fft, atStartOf: passage)).value(of: passage)
    }

    /// The level of each frequency band over time. The bands run from 40 Hz to half the sample rate.
    ///
    ///     let spectrogram = try await audio.spectrogram(columns: 100, bands: 24, scale: .mel)
    ///     let firstColumn = spectrogram.decibels[0]
    public func spectrogram(
        columns: Int = 200, bands: Int = 32, scale: FrequencyScale = .logarithmic,
        range: ClosedRange<Double>? = nil, fft: FFT = .standard
    ) async throws(WavecrestError) -> SpectrogramLevels {
        try require("bands", bands, in: BandLayout.counts)
        let mostColumns = min(
            SpectrogramLayout.columnCounts.upperBound, Self.mostLevels / bands,
            Self.mostColumnSamples / fft.size)
        try require("With these bands and this FFT, columns", columns, in: 1...mostColumns)
        let layout = SpectrogramLayout(
            columnCount: columns,
            bands: BandLayout(
                count: bands, scale: scale, highest: BandLayout.frequencies.upperBound),
            fft: fft)
        let passage = try passage(range)
        let measured = try await source.run(
            SpectrogramJob(layout, of: passage, mostLevels: Self.mostLevels))
        let spectrogram = try measured.value(of: passage)
        return try SpectrogramLevels(spectrogram, layout: layout, of: passage, in: measured.info)
    }

    /// A spectrogram as a PNG file, the same as `wavecrest spectrogram -o FILE.png` writes.
    ///
    /// `width` and `height` are in pixels. With `showsAxis`, they must be at least 200 and 48.
    public func spectrogramPNG(
        width: Int = 800, height: Int = 160, showsAxis: Bool = false,
        range: ClosedRange<Double>? = nil
    ) async throws(WavecrestError) -> [UInt8] {
        let range = try TimeRange(checking: range)
        var pairs: [Options.Pair] = [
            ("width", "\(width)"), ("height", "\(height)"), ("axis", "\(showsAxis)"),
            ("start", "\(range.start)"),
        ]
        if let end = range.end { pairs.append(("end", "\(end)")) }
        let view = SpectrogramPictureView(maxPixels: Self.mostLevels)
        do {
            let plan = try view.plan(Options(pairs, table: view.options, owner: view.name))
            return try await plan.render(source).bytes
        } catch {
            throw WavecrestError(error)
        }
    }

    private func passage(_ range: ClosedRange<Double>?) throws(WavecrestError) -> Passage {
        Passage(try TimeRange(checking: range), info: source.knownInfo)
    }
}

extension Measured {
    /// What was measured. Throws if the audio ends before the passage starts.
    fileprivate func value(of passage: Passage) throws(WavecrestError) -> Value {
        try convertingErrors {
            _ = try info.frames(in: passage.range)
            return try result()
        }
    }
}
