/// Interleaved samples, which stay valid until their decoder's next read.
typealias Block = UnsafeMutableBufferPointer<Float>

extension UnsafeMutableBufferPointer<Float> {
    /// The part of this block that lies in `wanted`, given the frames that it spans.
    func keeping(_ wanted: Range<Int>, of span: Range<Int>) -> Block? {
        let kept = span.clamped(to: wanted)
        guard !kept.isEmpty else { return nil }
        let width = count / span.count
        let first = (kept.lowerBound - span.lowerBound) * width
        return Block(rebasing: self[first..<first + kept.count * width])
    }
}

struct StreamFormat: Equatable, Sendable {
    var sampleRate: Int
    var channelCount: Int

    var isPossible: Bool { AudioInfo.sampleRates.contains(sampleRate) && channelCount > 0 }
}

/// Turns one stream into samples, on one thread.
protocol Decoder: AnyObject {
    /// That of the last block, or at first of the one to come.
    var format: StreamFormat { get }
    var layout: [Speaker] { get }
    var length: StreamLength { get }
    /// What has gone wrong so far.
    var faults: Faults { get }

    /// Before any read, goes to `frame` or somewhat before it. Gives the frame that comes next.
    func seek(toward frame: Int) throws -> Int
    /// Some whole frames, or nil at the end.
    func read() throws -> Block?
}

/// How many frames a stream is expected to give.
enum StreamLength {
    /// Good enough to show progress.
    case guessed(Int)
    /// Good enough to refuse the stream for.
    case stated(Int)
    /// Stated, and the decoder can start anywhere.
    case seekable(Int)

    var frames: Int {
        switch self {
        case .guessed(let frames), .stated(let frames), .seekable(let frames): frames
        }
    }
}

/// Something found out partway, after which decoding starts again in another way.
enum Setback: Error {
    case moreChannels(Int)
    /// Seeking does not give what a straight decode gives.
    case seekingFailed
    /// A library gave up before the end.
    case stoppedEarly
}

/// The memory behind a decoder's blocks. It is small enough to stay in the processor's cache.
final class BlockBuffer {
    let samples: Block
    let frames: Int

    init(channelCount: Int) {
        frames = max(1, 16384 / channelCount)
        samples = .allocate(capacity: frames * channelCount)
    }

    deinit { samples.deallocate() }

    func prefix(_ count: Int) -> Block { Block(rebasing: samples[..<count]) }
}
