import WavecrestOptions
import WavecrestText
import WavecrestWaveform

/// The service's own form of `peaks`.
struct NativePeaks: PeaksFormat {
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

    func json(of excerpt: Excerpt) async throws -> JSON {
        let listed = try density.buckets(excerpt.frames, sampleRate: excerpt.info.sampleRate)
        let (count, splitCount) = (listed.count, channels == .split ? excerpt.info.channelCount : 0)
        try ReplyLimits.require(numbers: count * (2 + 3 * splitCount), blaming: density.optionName)

        let buckets = bins.map { Buckets(excerpt.frames, count: $0) } ?? listed
        let option = bins == nil ? density.optionName : Amplitudes.binsOption.name
        let (levels, lanes) = try await amplitudes.measure(
            excerpt, buckets: buckets, blaming: option
        ) {
            [resampling.pool($0.rms(), bins: buckets.count, count: count)]
        }
        func highest(_ values: [Float]) -> [Float] { Resampling.peak.pool(values, into: count) }
        let split: [JSON] = (0..<splitCount).map { channel in
            [
                "min": .numbers(Resampling.lowest(levels.minima(channel: channel), into: count)),
                "max": .numbers(highest(levels.maxima(channel: channel))),
                "rms": .numbers(resampling.pool(levels.rms(channel: channel), into: count)),
            ]
        }
        let members: [JSON.Member] = [
            ("start", .number(excerpt.start)), ("end", .number(excerpt.end)),
            ("amplitudes", .numbers(lanes[0])), ("peaks", .numbers(highest(levels.peaks()))),
        ]
        return excerpt.audio.reply(
            excerpt.info, members + (split.isEmpty ? [] : [("channels", .array(split))]))
    }
}
