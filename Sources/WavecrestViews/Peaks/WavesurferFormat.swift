import WavecrestOptions
import WavecrestSchemas

/// What wavesurfer.js takes as its `peaks` and `duration`.
struct WavesurferFormat: PeaksFormat {
    private let density: Density
    private let channels: Amplitudes.Channels

    init(_ options: Options) throws(OptionError) {
        density = try Density(options, defaultCount: 8000)
        channels = try options.value(Amplitudes.channelsOption) ?? .split
    }

    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape {
        let buckets = try density.buckets(excerpt.frames, sampleRate: excerpt.info.sampleRate)
        let lanes: [Int?] = channels == .split ? Array(0..<excerpt.info.channelCount) : [nil]
        try ReplyLimits.require(numbers: buckets.count * lanes.count, blaming: density.optionName)
        let levels = try await excerpt.levels(of: buckets, blaming: density.optionName)
        // Values are clamped to ±1, since one outside makes wavesurfer.js rescale every channel.
        let peaks = lanes.map { channel in
            zip(levels.minima(channel: channel), levels.maxima(channel: channel)).map { low, high in
                -low > high ? max(low, -1) : min(high, 1)
            }
        }
        return .wavesurfer(
            WavesurferPeaks(
                peaks: peaks, duration: excerpt.duration, sampleRate: excerpt.info.sampleRate))
    }
}

struct WavesurferPeaks: JSONObject {
    /// For each channel and bucket, the sample that lies farthest from zero, with its sign.
    let peaks: [[Float]]
    let duration: Double
    let sampleRate: Int

    static let schemaName = "WavesurferPeaks"
    static let members: [Member<Self>] = [
        Member("peaks", .list(.numbers(decimals: 5)), \.peaks),
        Member("duration", .number(decimals: 9), \.duration),
        Member("sampleRate", .integer, \.sampleRate),
    ]
}
