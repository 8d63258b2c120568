import WavecrestDecoding
import WavecrestOptions
import WavecrestSchemas
import WavecrestSignal

/// The level in each frequency band, as JSON.
package struct SpectrumView: JSONView {
    package let name = "spectrum"
    package let purpose =
        "The level in each frequency band, at an instant or over a range, as JSON."
    package var options: [OptionSpec] { SpectrumRequest.options }

    package init() {}

    package func prepare(_ options: Options) throws(OptionError)
        -> Computation<AudioReply<SpectrumResult>>
    {
        let request = try SpectrumRequest(options)
        let shown = try DecibelRange.spectrum.adjusted(by: options)
        // The bands end at 16 kHz by default, but a tone above that should still be reported as
        // the peak. Only a caller's own `maxFrequency` limits the search.
        let highestPeak =
            options.contains(BandLayout.highestOption) ? request.layout.highest : .infinity
        return { inputs in
            let measured = try await request.measure(inputs.main)
            let info = measured.info
            let decibels = measured.decibels
            let result = SpectrumResult(
                time: request.time,
                span: request.time == nil ? info.span(of: try info.frames(in: request.range)) : nil,
                fftSize: measured.spectrum.fft.size, amplitude: measured.spectrum.amplitude,
                peakFrequency: measured.spectrum.peakFrequency(
                    in: measured.bands.range.lowerBound...highestPeak),
                bands: measured.bands, decibels: decibels.map(Float.init),
                levels: decibels.map { Float(shown.share(of: $0)) })
            return inputs.main.reply(info, result)
        }
    }
}

/// The result of `spectrum`. It has either a `time` or a `span`.
package struct SpectrumResult: JSONObject {
    let time: Double?
    let span: TimeSpan?
    let fftSize: Int
    let amplitude: Double
    let peakFrequency: Double?
    let bands: FrequencyBands
    let decibels: [Float]
    /// `decibels`, with `floor` to `ceiling` mapped to 0 to 1.
    let levels: [Float]

    package static let schemaName = "Spectrum"
    package static let members: [Member<Self>] = [
        .optional("time", .number, \.time),
        .optional("start", .number, \.span?.start),
        .optional("end", .number, \.span?.end),
        Member("fftSize", .integer, \.fftSize),
        Member("amplitude", .number(decimals: 9), \.amplitude),
        Member("peakFrequency", .nullable(.number(decimals: 2)), \.peakFrequency),
        Member("edges", .list(.number), \.bands.edges),
        Member("frequencies", .list(.number), \.bands.centers),
        Member("decibels", .numbers(decimals: 2), \.decibels),
        Member("bands", .numbers(decimals: 4), \.levels),
    ]
}
