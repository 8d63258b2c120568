import WavecrestOptions
import WavecrestText

/// What wavesurfer.js takes as its `peaks` and `duration`.
struct WavesurferPeaks: PeaksFormat {
    private let density: Density
    private let channels: Amplitudes.Channels

    init(_ options: Options) throws(OptionError) {
        density = try Density(options, defaultCount: 8000)
        channels = try options.value(Amplitudes.channelsOption) ?? .split
    }

    func json(of excerpt: Excerpt) async throws -> JSON {
        let buckets = try density.buckets(excerpt.frames, sampleRate: excerpt.info.sampleRate)
        let lanes: [Int?] = channels == .split ? Array(0..<excerpt.info.channelCount) : [nil]
        try ReplyLimits.require(numbers: buckets.count * lanes.count, blaming: density.optionName)
        let levels = try await excerpt.levels(of: buckets, blaming: density.optionName)
        // One value outside ±1 would make it rescale every channel.
        let peaks = lanes.map { channel in
            zip(levels.minima(channel: channel), levels.maxima(channel: channel)).map { low, high in
                -low > high ? max(low, -1) : min(high, 1)
            }
        }
        return [
            "peaks": .array(peaks.map { .numbers($0, decimals: 5) }),
            "duration": .number(excerpt.duration, decimals: 9),
            "sampleRate": .integer(excerpt.info.sampleRate),
        ]
    }
}
