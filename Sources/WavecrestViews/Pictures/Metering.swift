import WavecrestOptions
import WavecrestRendering
import WavecrestWaveform

/// How levels become the lanes that a style draws.
struct Metering: Sendable {
    enum Measure: String, CaseIterable, Sendable { case rms, peak }

    static let measureOption = Option<Measure>(
        "measure", .cases, "What the height of a bar shows. Default rms.")
    static let options = [measureOption.spec] + Amplitudes.options

    let input: StyleChoice.Input
    let amplitudes: Amplitudes
    private(set) var measure: Measure?
    private(set) var bins: Int?
    private(set) var resampling = Resampling.peak
    private(set) var splitsChannels = false

    init(_ options: Options, input: StyleChoice.Input) throws(OptionError) {
        self.input = input
        switch input {
        case .amplitudes(let usual):
            amplitudes = try Amplitudes(options)
            measure = try options.value(Self.measureOption)
            bins = try options.value(Amplitudes.binsOption)
            resampling = try options.value(Amplitudes.resampleOption) ?? usual
        case .extremes:
            amplitudes = try Amplitudes(options, normalizing: false)
        case .spectrum:
            // Bands have a scale of their own, so these options stay unread.
            amplitudes = try Amplitudes(Options([], table: [], owner: ""))
            return
        }
        splitsChannels = try options.value(Amplitudes.channelsOption) == .split
    }

    /// Lanes from rows of minima, maxima and RMS in turn, scaled alike. `whole` gives the largest
    /// sample of all the audio.
    func lanes(extremes rows: [[Float]], whole: @autoclosure () -> Float) -> [Lane] {
        let rows = amplitudes.shaped(
            rows, largest: amplitudes.normalization == .file ? whole() : nil
        ).map { $0.map(Double.init) }
        return stride(from: 0, to: rows.count, by: 3).map { first in
            let (minima, maxima) = (rows[first], rows[first + 1])
            return Lane(
                amplitudes: zip(minima, maxima).map { max(-$0, $1) }, minima: minima,
                maxima: maxima, rms: rows[first + 2])
        }
    }
}
