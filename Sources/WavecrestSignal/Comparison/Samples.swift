private import WavecrestCSignal

/// Interleaved samples that stay valid only briefly.
typealias Samples = UnsafeBufferPointer<Float>

extension UnsafeBufferPointer<Float> {
    /// Only for a buffer that is not empty.
    var start: UnsafePointer<Float> { baseAddress.unsafelyUnwrapped }

    var peak: Float { isEmpty ? 0 : wavecrest_peak(start, count) }
    /// The sum of the squares.
    var energy: Double { isEmpty ? 0 : wavecrest_dot(start, start, count) }

    func part(_ range: Range<Int>) -> Samples { Samples(rebasing: self[range]) }
}

/// Gives the next whole frames of some audio, interleaved, or nil at its end.
package typealias BlockSource = () -> [Float]?

/// Reads a `BlockSource` in pieces of any size, and can look ahead.
final class FrameReader {
    private(set) var position = 0
    private let channelCount: Int
    private let source: BlockSource
    private var buffer: [Float] = []
    private var used = 0
    private var hasEnded = false

    init(channelCount: Int, source: @escaping BlockSource) {
        self.channelCount = channelCount
        self.source = source
    }

    /// Makes up to `frames` ready for `peek`, and says how many are. They are fewer only at the end.
    func fill(_ frames: Int) -> Int {
        while buffer.count - used < frames * channelCount, !hasEnded {
            buffer.removeFirst(used)
            used = 0
            if let block = source() { buffer += block } else { hasEnded = true }
        }
        return min((buffer.count - used) / channelCount, frames)
    }

    func peek<Value>(_ frames: Int, _ body: (Samples) -> Value) -> Value {
        buffer.withUnsafeBufferPointer { body($0.part(used..<used + frames * channelCount)) }
    }

    func advance(_ frames: Int) {
        position += frames
        used += frames * channelCount
    }
}
