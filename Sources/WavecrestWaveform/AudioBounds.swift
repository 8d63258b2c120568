/// The bounds that all audio must keep, for every module. They lie far beyond real recordings, and
/// exist so that arithmetic on rates and lengths cannot overflow.
package enum AudioBounds {
    package static let sampleRates = 1...100_000_000
    package static let channelCounts = 1...1024
    package static let frames = 0...1 << 50
    package static let largestSample: Float = 0x1p32

    /// A caller's sample as one that is safe to measure: NaN and infinity become silence.
    package static func bounded(_ sample: Float) -> Float {
        sample.isFinite ? min(max(sample, -largestSample), largestSample) : 0
    }
}
