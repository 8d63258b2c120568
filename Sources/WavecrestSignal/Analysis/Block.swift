/// Some frames for the meters to look at, valid during the call that is given them.
struct Block {
    /// This many earlier frames can be read before each channel's first; silence at the start.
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
        buffer = PlanarBuffer(channelCount: channelCount, capacity: Block.history + Block.largest)
        buffer.appendSilence(frames: Block.history)
    }

    mutating func cut(_ samples: UnsafeBufferPointer<Float>, into body: (Block) -> Void) {
        var rest = samples
        while buffer.take(from: &rest) {
            let count = buffer.count - Block.history
            body(
                Block(
                    position: frameCount, count: count, channelCount: buffer.channelCount,
                    start: buffer[0] + Block.history))
            frameCount += count
            buffer.removeFirst(count)
        }
    }
}
