import WavecrestOptions
import WavecrestSchemas

/// What the SwiftUI library WaveformKit decodes as its `WaveformSummary`.
struct WaveformKitFormat: PeaksFormat {
    private let density: Density
    private let amplitudes: Amplitudes

    init(_ options: Options) throws(OptionError) {
        density = try Density(options, defaultCount: NativeFormat.defaultCount)
        amplitudes = try Amplitudes(options)
    }

    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape {
        let buckets = try density.buckets(excerpt.frames, sampleRate: excerpt.info.sampleRate)
        let measured = try await amplitudes.measure(
            excerpt, buckets: buckets, blaming: density.optionName
        ) { [$0.rms()] }
        return .waveformKit(
            WaveformKitPeaks(
                amplitudes: measured.lanes[0].map { min($0, 1) }, duration: excerpt.duration,
                sampleRate: excerpt.info.sampleRate, channelCount: excerpt.info.channelCount))
    }
}

struct WaveformKitPeaks: JSONObject {
    let amplitudes: [Float]
    /// Of the range, and not of the whole audio: the view spreads the amplitudes over it.
    let duration: Double
    let sampleRate: Int
    let channelCount: Int

    static let schemaName = "WaveformKitPeaks"
    static let members: [Member<Self>] = [
        Member("amplitudes", .numbers, \.amplitudes),
        Member("duration", .number, \.duration),
        Member("sampleRate", .integer, \.sampleRate),
        Member("channelCount", .integer, \.channelCount),
    ]
}
