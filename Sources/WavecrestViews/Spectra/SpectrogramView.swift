import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestWaveform

/// Spectra over time as JSON, in our own form or in that of wavesurfer.js.
package struct SpectrogramView: JSONView {
    private enum Format: String, CaseIterable { case native, wavesurfer }

    private static let countOption = Option(
        "count", .integer(SpectrogramLayout.columnCounts), "The number of columns. Default 200.")
    private static let formatOption = Option<Format>(
        "format", .cases, "The form of the reply. Default native.")

    package let name = "spectrogram"
    package let purpose = "The level in each frequency band over time, as JSON."
    package var options: [OptionSpec] {
        [Self.countOption.spec] + TimeRange.options + FFT.options + BandLayout.options
            + DecibelRange.options + [Self.formatOption.spec]
    }

    package init() {}

    package func prepare(_ options: Options) throws(OptionError) -> Computation<SpectrogramResult> {
        let format = try options.value(Self.formatOption) ?? .native
        let isNative = format == .native
        if !isNative { options.note("format=\(format)") }
        let layout = SpectrogramLayout(
            columnCount: try options.value(Self.countOption) ?? 200,
            bands: isNative
                ? try BandLayout(options, defaultHighest: BandLayout.unbounded)
                : BandLayout(count: nil), fft: try FFT(options), splitsChannels: !isNative)
        // The lists of times, edges and frequencies count towards the limit on numbers too.
        let labels =
            isNative ? layout.columnCount + 2 * (layout.bands.count ?? layout.fft.binCount) + 1 : 0
        let request = try SpectrogramRequest(
            layout, range: try TimeRange(options), mostNumbers: ReplyLimits.numbers, labels: labels,
            blaming: Self.countOption.name)
        let shown = try (isNative ? Self.everyLevel : Self.wavesurferLevels).adjusted(by: options)
        return { inputs in
            let measured = try await request.measure(inputs.main)
            let shape: SpectrogramResult.Shape =
                isNative
                ? .native(inputs.main.reply(measured.info, Self.native(measured, within: shown)))
                : .wavesurfer(Self.wavesurfer(measured.spectrogram, within: shown))
            return SpectrogramResult(shape: shape, warnings: measured.info.warnings)
        }
    }

    private static let everyLevel = DecibelRange(floor: Spectrum.lowestDecibels, ceiling: 400)
    private static let wavesurferLevels = DecibelRange(floor: -100, ceiling: -20)

    private static func native(_ result: SpectrogramRequest.Result, within shown: DecibelRange)
        -> NativeSpectrogram
    {
        let span = result.info.span(of: result.frames)
        let columns = 0..<result.spectrogram.columnCount
        let width = result.info.seconds(result.frames.count) / Double(columns.count)
        return NativeSpectrogram(
            span: span, fftSize: result.plan.fft.size,
            times: columns.map { span.start + (Double($0) + 0.5) * width },
            bands: result.plan.bands,
            decibels: columns.map { column in
                result.spectrogram.decibels(column: column).map {
                    Float(min(max($0, shown.floor), shown.ceiling))
                }
            })
    }

    /// The plugin takes `fftSize` / 2 bins, so the one at half the sample rate is left out.
    private static func wavesurfer(_ spectrogram: Spectrogram, within shown: DecibelRange)
        -> [[[Int32]]]
    {
        (0..<spectrogram.channelCount).map { channel in
            (0..<spectrogram.columnCount).map { column in
                let bins = spectrogram.decibels(column: column, channel: channel).dropLast()
                return bins.map { Int32(shown.byte(of: $0)) }
            }
        }
    }
}
