import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestText
import WavecrestWaveform

/// Spectra over time as JSON, in our own form or in that of wavesurfer.js.
package struct SpectrogramView: View {
    private enum Format: String, CaseIterable { case native, wavesurfer }

    private static let countOption = Option(
        "count", .integer(SpectrogramLayout.columnCounts), "The number of columns. Default 200.")
    private static let formatOption = Option<Format>(
        "format", .cases, "The form of the reply. Default native.")

    package let name = "spectrogram"
    package let purpose = "The level in each frequency band over time, as JSON."
    package let mediaType = "application/json"
    package let options =
        [countOption.spec] + TimeRange.options + FFT.options + BandLayout.options
        + DecibelRange.options + [formatOption.spec]

    package init() {}

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let format = try options.value(Self.formatOption) ?? .native
        let isNative = format == .native
        if !isNative { options.note("format=\(format)") }
        let layout = SpectrogramLayout(
            columnCount: try options.value(Self.countOption) ?? 200,
            bands: isNative
                ? try BandLayout(options, defaultHighest: BandLayout.unbounded)
                : BandLayout(count: nil), fft: try FFT(options), splitsChannels: !isNative)
        // The times and frequencies are numbers too.
        let labels =
            isNative ? layout.columnCount + 2 * (layout.bands.count ?? layout.fft.binCount) + 1 : 0
        let request = try SpectrogramRequest(
            layout, range: try TimeRange(options), mostNumbers: ReplyLimits.numbers, labels: labels,
            blaming: Self.countOption.name)
        let shown = try (isNative ? Self.everyLevel : Self.wavesurferLevels).adjusted(by: options)
        return Plan { audio in
            let result = try await request.measure(audio)
            let json =
                isNative
                ? audio.reply(result.info, Self.native(result, within: shown))
                : Self.wavesurfer(result.spectrogram, within: shown)
            return Output(json.bytes, warnings: result.info.warnings)
        }
    }

    private static let everyLevel = DecibelRange(floor: Spectrum.lowestDecibels, ceiling: 400)
    private static let wavesurferLevels = DecibelRange(floor: -100, ceiling: -20)

    private static func native(_ result: SpectrogramRequest.Result, within shown: DecibelRange)
        -> [JSON.Member]
    {
        let (info, frames, spectrogram) = (result.info, result.frames, result.spectrogram)
        let columns = 0..<spectrogram.columnCount
        let width = info.seconds(frames.count) / Double(columns.count)
        let times = columns.map { info.seconds(frames.lowerBound) + (Double($0) + 0.5) * width }
        let decibels = columns.map { column in
            JSON.numbers(
                spectrogram.decibels(column: column).map {
                    Float(min(max($0, shown.floor), shown.ceiling))
                }, decimals: 2)
        }
        return info.bounds(of: frames) + [
            ("fftSize", .integer(result.plan.fft.size)), ("times", JSON(exact: times)),
            ("edges", JSON(exact: result.plan.bands.edges)),
            ("frequencies", JSON(exact: result.plan.bands.centers)),
            ("decibels", .array(decibels)),
        ]
    }

    /// The plugin takes `fftSize` / 2 bins, so the one at half the sample rate is left out.
    private static func wavesurfer(_ spectrogram: Spectrogram, within shown: DecibelRange) -> JSON {
        .array(
            (0..<spectrogram.channelCount).map { channel in
                .array(
                    (0..<spectrogram.columnCount).map { column in
                        let bins = spectrogram.decibels(column: column, channel: channel).dropLast()
                        return .integers(bins.map { Int32(shown.byte(of: $0)) })
                    })
            })
    }
}
