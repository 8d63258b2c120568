/// The bounds that all audio must keep, for every module. They lie far beyond real recordings, and
/// exist so that arithmetic on rates and lengths cannot overflow.
package enum AudioBounds {
    package static let sampleRates = 1...100_000_000
    package static let channelCounts = 1...1024
    package static let frames = 0...1 << 50
    package static let largestSample: Float = 0x1p32
}
