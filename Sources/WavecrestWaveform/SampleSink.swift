/// Takes audio block by block, so that nobody holds all of its samples.
package protocol SampleSink: AnyObject {
    /// Whole frames of interleaved samples, all finite. The buffer is only lent.
    func append(_ samples: UnsafeBufferPointer<Float>)
    /// The same for 16-bit audio, giving the sum of its squares. A sink that declines with nil is
    /// given it as floats.
    func accept(_ samples: UnsafeBufferPointer<Int16>) -> Float?
}

extension SampleSink {
    package func accept(_ samples: UnsafeBufferPointer<Int16>) -> Float? { nil }

    package func append(_ samples: [Float]) { samples.withUnsafeBufferPointer { append($0) } }
}
