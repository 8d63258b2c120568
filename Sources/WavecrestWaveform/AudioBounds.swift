/// Bounds on any audio, well past what settings allow, that keep arithmetic from overflowing.
package enum AudioBounds {
    package static let sampleRates = 1...100_000_000
    package static let channelCounts = 1...1024
    package static let frames = 0...1 << 50
    package static let largestSample: Float = 0x1p32
}
