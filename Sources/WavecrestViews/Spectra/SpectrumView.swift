import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestText

/// FFT bands as JSON.
package struct SpectrumView: View {
    package let name = "spectrum"
    package let purpose =
        "The level in each frequency band, at an instant or over a range, as JSON."
    package let mediaType = "application/json"
    package let options = SpectrumRequest.options

    package init() {}

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let request = try SpectrumRequest(options)
        let shown = try DecibelRange.spectrum.adjusted(by: options)
        // A tone above the usual bands is still the peak, unless the caller set their top.
        let highestPeak =
            options.contains(BandLayout.highestOption) ? request.layout.highest : .infinity
        return Plan { audio in
            let measured = try await request.measure(audio)
            let (info, spectrum, bands) = (measured.info, measured.spectrum, measured.bands)
            let decibels = measured.decibels
            let peak = spectrum.peakFrequency(in: bands.range.lowerBound...highestPeak)
            let place: [JSON.Member] =
                try request.time.map { [("time", .number($0))] }
                ?? info.bounds(of: info.frames(in: request.range))
            let members: [JSON.Member] = [
                ("fftSize", .integer(spectrum.fft.size)),
                ("amplitude", .number(spectrum.amplitude, decimals: 9)),
                ("peakFrequency", peak.map { .number($0, decimals: 2) } ?? .null),
                ("edges", JSON(exact: bands.edges)),
                ("frequencies", JSON(exact: bands.centers)),
                ("decibels", .numbers(decibels.map(Float.init), decimals: 2)),
                ("bands", .numbers(decibels.map { Float(shown.share(of: $0)) }, decimals: 4)),
            ]
            return Output(audio.reply(info, place + members).bytes, warnings: info.warnings)
        }
    }
}
