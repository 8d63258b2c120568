/// Up to `largest` frames, with each channel's samples lying together. The block is valid only
/// during the call that it is passed to.
struct PlanarBlock {
    /// Filters need earlier samples, so this many frames can be read before each channel's first.
    /// At the start of the audio they are silence.
    static let history = 24
    static let largest = 2048

    /// The number of frames that came before.
    let position: Int
    let count: Int
    let channelCount: Int
    fileprivate let start: UnsafePointer<Float>

    subscript(channel: Int) -> UnsafePointer<Float> {
        start + channel * (Self.history + Self.largest)
    }
}

/// Turns interleaved samples into blocks.
struct BlockCutter: ~Copyable {
    private(set) var frameCount = 0
    private var buffer: PlanarBuffer

    init(channelCount: Int) {
        buffer = PlanarBuffer(
            channelCount: channelCount, capacity: PlanarBlock.history + PlanarBlock.largest)
        buffer.appendSilence(frames: PlanarBlock.history)
    }

    mutating func cut(_ samples: UnsafeBufferPointer<Float>, into body: (PlanarBlock) -> Void) {
        var rest = samples
        while buffer.take(from: &rest) {
            let count = buffer.count - PlanarBlock.history
            body(
                PlanarBlock(
                    position: frameCount, count: count, channelCount: buffer.channelCount,
                    start: buffer[0] + PlanarBlock.history))
            frameCount += count
            buffer.removeFirst(count)
        }
    }
}
