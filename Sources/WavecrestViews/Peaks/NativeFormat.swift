import WavecrestOptions
import WavecrestSchemas
import WavecrestWaveform

/// Wavecrest's own format of `peaks`.
struct NativeFormat: PeaksFormat {
    static let defaultCount = 200

    private let density: Density
    private let amplitudes: Amplitudes
    private var bins: Int?
    private var resampling = Resampling.peak
    private let channels: Amplitudes.Channels

    init(_ options: Options) throws(OptionError) {
        density = try Density(options, defaultCount: Self.defaultCount)
        amplitudes = try Amplitudes(options)
        channels = try options.value(Amplitudes.channelsOption) ?? .merged
        guard case .count = density else { return }
        bins = try options.value(Amplitudes.binsOption)
        resampling = try options.value(Amplitudes.resampleOption) ?? .peak
    }

    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape {
        let listed = try density.buckets(excerpt.frames, sampleRate: excerpt.info.sampleRate)
        let count = listed.count
        let splitCount = channels == .split ? excerpt.info.channelCount : 0
        try ReplyLimits.require(numbers: count * (2 + 3 * splitCount), blaming: density.optionName)

        let buckets = bins.map { Buckets(excerpt.frames, count: $0) } ?? listed
        let option = bins == nil ? density.optionName : Amplitudes.binsOption.name
        let (levels, lanes) = try await amplitudes.measure(
            excerpt, buckets: buckets, blaming: option
        ) {
            [resampling.pool($0.rms(), bins: buckets.count, count: count)]
        }
        func highest(_ values: [Float]) -> [Float] { Resampling.peak.pool(values, into: count) }
        let split = (0..<splitCount).map { channel in
            ChannelPeaks(
                min: Resampling.lowest(levels.minima(channel: channel), into: count),
                max: highest(levels.maxima(channel: channel)),
                rms: resampling.pool(levels.rms(channel: channel), into: count))
        }
        let peaks = NativePeaks(
            span: TimeSpan(start: excerpt.start, end: excerpt.end), amplitudes: lanes[0],
            peaks: highest(levels.peaks()), channels: channels == .split ? split : nil)
        return .native(excerpt.audio.reply(excerpt.info, peaks))
    }
}

struct NativePeaks: JSONObject {
    let span: TimeSpan
    /// The RMS of each bucket, normalised and scaled as the options say.
    let amplitudes: [Float]
    /// The largest sample of each bucket, at true scale.
    let peaks: [Float]
    let channels: [ChannelPeaks]?

    static let schemaName = "NativePeaks"
    static let members: [Member<Self>] = [
        .inline(\.span),
        Member("amplitudes", .numbers, \.amplitudes),
        Member("peaks", .numbers, \.peaks),
        .optional("channels", .list(ChannelPeaks.encoding), \.channels),
    ]
}

struct ChannelPeaks: JSONObject {
    let min: [Float]
    let max: [Float]
    let rms: [Float]

    static let schemaName = "ChannelPeaks"
    static let members: [Member<Self>] = [
        Member("min", .numbers, \.min),
        Member("max", .numbers, \.max),
        Member("rms", .numbers, \.rms),
    ]
}
