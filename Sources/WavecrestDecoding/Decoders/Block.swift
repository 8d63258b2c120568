/// Interleaved samples, which stay valid until their decoder's next read.
typealias Block = UnsafeMutableBufferPointer<Float>
typealias IntegerBlock = UnsafeMutableBufferPointer<Int16>

/// What a decoder gives. 16-bit audio stays as it is, since a summary is made much faster from that.
enum Decoded {
    case floats(Block)
    case integers(IntegerBlock)
}

extension UnsafeMutableBufferPointer {
    /// The part of this block that lies in `wanted`, given the frames that it spans.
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
        (self.frames, samples) = (frames, .allocate(capacity: frames * channelCount))
    }

    deinit { samples.deallocate() }

    func prefix(_ count: Int) -> UnsafeMutableBufferPointer<Sample> {
        .init(rebasing: samples[..<count])
    }
}
