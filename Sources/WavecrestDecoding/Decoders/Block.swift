/// Interleaved samples, which stay valid until their decoder's next read.
typealias Block = UnsafeMutableBufferPointer<Float>
typealias IntegerBlock = UnsafeMutableBufferPointer<Int16>

/// A block from a decoder. 16-bit audio stays in integers, which are much faster to summarise.
enum Decoded {
    case floats(Block)
    case integers(IntegerBlock)
}

extension UnsafeMutableBufferPointer {
    /// The part of this block, which holds the frames `span`, that lies in `wanted`. Nil if none does.
    func keeping(_ wanted: Range<Int>, of span: Range<Int>) -> Self? {
        let kept = span.clamped(to: wanted)
        guard !kept.isEmpty else { return nil }
        let width = count / span.count
        let first = (kept.lowerBound - span.lowerBound) * width
        return Self(rebasing: self[first..<first + kept.count * width])
    }
}

/// The memory behind a decoder's blocks. It is small enough to stay in the processor's cache.
final class BlockBuffer<Sample> {
    let samples: UnsafeMutableBufferPointer<Sample>
    let frames: Int

    convenience init(channelCount: Int) {
        self.init(
            frames: max(1, 65536 / MemoryLayout<Sample>.size / channelCount),
            channelCount: channelCount)
    }

    init(frames: Int, channelCount: Int) {
        self.frames = frames
        samples = .allocate(capacity: frames * channelCount)
    }

    deinit { samples.deallocate() }

    func prefix(_ count: Int) -> UnsafeMutableBufferPointer<Sample> {
        .init(rebasing: samples[..<count])
    }
}

/// The silence in a gap, which may be far longer than one block.
struct Silence {
    /// The frames that are still to come.
    var frames = 0
    private var buffer: BlockBuffer<Float>?

    /// The next block of zeros, or nil when the silence is over.
    mutating func next(channelCount: Int) -> Block? {
        guard frames > 0 else { return nil }
        let buffer = self.buffer ?? BlockBuffer(channelCount: 1)
        self.buffer = buffer
        let count = min(frames, max(1, buffer.frames / channelCount))
        frames -= count
        let block = buffer.prefix(count * channelCount)
        block.update(repeating: 0)
        return block
    }
}
