import WavecrestOptions
import WavecrestRendering
import WavecrestWaveform

/// Turns measured levels into the lanes that a style draws, by the options of measuring.
///
/// For bars, the audio is first measured in `bins` equal stretches, and those are then pooled into
/// one value for each bar. So a short loud sound still shows in a picture of few bars.
struct Metering: Sendable {
    enum Measure: String, CaseIterable, Sendable { case rms, peak }

    static let measureOption = Option<Measure>(
        "measure", .cases, "What the height of a bar shows. Default rms.")
    static let options = [measureOption.spec] + Amplitudes.options

    /// The fewest bins that are measured for bars, unless `bins` is given.
    private static let leastBins = 200

    let levels: StyleNeeds.Levels
    let amplitudes: Amplitudes
    private(set) var measure: Measure?
    private(set) var bins: Int?
    private(set) var resampling = Resampling.peak
    private(set) var splitsChannels = false
    /// The frames that the picture spans, where `span` makes that more than the audio has.
    var paddedFrames: Int?

    init(_ options: Options, needs: StyleNeeds, spreadsByDefault: Bool = false) throws(OptionError)
    {
        levels = needs.levels
        switch levels.kind {
        case .amplitudes, .averages:
            amplitudes = try Amplitudes(options, spreadsByDefault: spreadsByDefault)
            measure = try options.value(Self.measureOption)
            bins = try options.value(Amplitudes.binsOption)
            resampling =
                try options.value(Amplitudes.resampleOption)
                ?? (levels == .averages ? .mean : .peak)
        case .extremes:
            amplitudes = try Amplitudes(options, trueScale: true)
        case .spectrum:
            // A spectrum has its own scale. Leaving the options unread has them refused if given.
            amplitudes = try Amplitudes(Options([], table: [], owner: ""))
            return
        }
        splitsChannels = try options.value(Amplitudes.channelsOption) == .split
    }

    /// The stretches to measure for `count` bars or columns across `frames`.
    func buckets(across frames: Range<Int>, count: Int) -> Buckets {
        equalBuckets(
            across: frames,
            count: levels == .extremes
                ? columnCount(across: frames, atMost: count) : binCount(for: count))
    }

    /// There is never more than one column for each frame.
    func columnCount(across frames: Range<Int>, atMost count: Int) -> Int {
        min(count, paddedFrames ?? frames.count)
    }

    /// Those of `count` equal buckets across the picture that hold any of `frames`.
    func equalBuckets(across frames: Range<Int>, count: Int) -> Buckets {
        Buckets(frames, width: .init(frames: paddedFrames ?? frames.count, parts: count))
    }

    /// Adds silence for the buckets that lie after the end of the audio.
    private func padded(_ values: [Float], to count: Int) -> [Float] {
        paddedFrames == nil
            ? values : values + repeatElement(0, count: max(0, count - values.count))
    }

    /// By default, 200 rounded up to a multiple of `count`: 64 bars are measured in 256 bins.
    private func binCount(for count: Int) -> Int {
        bins ?? (Self.leastBins + count - 1) / count * count
    }

    /// The height of each bar of each lane, before it is normalised. In `channels`, nil stands for
    /// all channels merged.
    func heights(of measured: Levels, channels: [Int?], count: Int) -> [[Float]] {
        channels.map { channel in
            let values =
                measure == .peak ? measured.peaks(channel: channel) : measured.rms(channel: channel)
            let bins = binCount(for: count)
            return resampling.pool(padded(values, to: bins), bins: bins, count: count)
        }
    }

    /// Lanes from a summary alone, normalised within `frames`.
    func lanes(of summary: Summary, frames: Range<Int>, channels: [Int?], count: Int) -> [Lane] {
        let measured = summary.levels(of: buckets(across: frames, count: count))
        guard levels != .extremes else {
            return lanes(
                of: measured, largest: summary.levels(count: 1).peaks()[0], channels: channels,
                count: measured.count)
        }
        let heights = amplitudes.shaped(heights(of: measured, channels: channels, count: count))
        return lanes(
            of: measured, largest: summary.levels(count: 1).peaks()[0], channels: channels,
            count: count, heights: heights)
    }

    /// Lanes of `count` levels. Their amplitudes are `heights`, or else the peaks.
    func lanes(
        of measured: Levels, largest: @autoclosure () -> Float, channels: [Int?], count: Int,
        heights: [[Float]]? = nil
    ) -> [Lane] {
        let bins = levels == .extremes ? count : binCount(for: count)
        let rows = channels.flatMap { channel in
            [
                Resampling.lowest(padded(measured.minima(channel: channel), to: bins), into: count),
                Resampling.peak.pool(
                    padded(measured.maxima(channel: channel), to: bins), into: count),
                resampling.pool(padded(measured.rms(channel: channel), to: bins), into: count),
            ]
        }
        let extremes = lanes(extremes: rows, whole: largest())
        guard let heights else { return extremes }
        return zip(heights, extremes).map {
            Lane(amplitudes: $0.map(Double.init), minima: $1.minima, maxima: $1.maxima, rms: $1.rms)
        }
    }

    /// Lanes from three rows each (minima, maxima, RMS), all scaled by the same factor. `whole` is
    /// the largest sample of all the audio, for `normalize=file`.
    func lanes(extremes rows: [[Float]], whole: @autoclosure () -> Float) -> [Lane] {
        let rows = amplitudes.shaped(
            rows, largest: amplitudes.normalization == .file ? whole() : nil
        ).map { $0.map(Double.init) }
        return stride(from: 0, to: rows.count, by: 3).map { first in
            let minima = rows[first]
            let maxima = rows[first + 1]
            return Lane(
                amplitudes: zip(minima, maxima).map { max(-$0, $1) }, minima: minima,
                maxima: maxima, rms: rows[first + 2])
        }
    }
}
