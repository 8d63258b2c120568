/// Receives audio block by block, so that a whole file's samples are never in memory at once.
package protocol SampleSink: AnyObject {
    /// Receives whole frames of interleaved samples, all finite. The buffer is valid only during
    /// the call.
    func append(_ samples: UnsafeBufferPointer<Float>)
    /// A fast path that receives 16-bit samples unconverted, and returns the sum of their squares.
    /// A sink without one returns nil, and is then given the same block as floats.
    func accept(_ samples: UnsafeBufferPointer<Int16>) -> Float?
}

extension SampleSink {
    package func accept(_ samples: UnsafeBufferPointer<Int16>) -> Float? { nil }

    package func append(_ samples: [Float]) { samples.withUnsafeBufferPointer { append($0) } }
}
