/// Takes audio block by block, so that nobody holds all of its samples.
package protocol SampleSink: AnyObject {
    /// Whole frames of interleaved samples, all finite. The buffer is only lent.
    func append(_ samples: UnsafeBufferPointer<Float>)
}

extension SampleSink {
    package func append(_ samples: [Float]) { samples.withUnsafeBufferPointer { append($0) } }
}

/// Bounds on any audio, well past what settings allow, that keep arithmetic from overflowing.
package enum AudioBounds {
    package static let sampleRates = 1...100_000_000
    package static let channelCounts = 1...1024
    package static let frames = 0...1 << 50
    package static let largestSample: Float = 0x1p32
}
