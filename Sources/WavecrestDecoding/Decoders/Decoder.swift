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
    func read() throws -> Decoded?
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
