import WavecrestWaveform

struct StreamFormat: Equatable, Sendable {
    var sampleRate: Int
    var channelCount: Int

    /// Whether a header that says this can be believed. Our own limits are checked elsewhere.
    var isPossible: Bool {
        AudioBounds.sampleRates.contains(sampleRate) && (1...16384).contains(channelCount)
    }
}

/// Turns one stream into samples, on one thread.
protocol StreamDecoder: AnyObject {
    /// The format of the last block that was read. Before any read, that of the first block.
    var format: StreamFormat { get }
    /// The loudspeaker of each channel.
    var layout: [Speaker] { get }
    var length: StreamLength { get }
    /// What has gone wrong so far.
    var faults: Faults { get }
    var details: StreamDetails { get }
    /// Whether decoders that start at different places come to give the same samples.
    var isRepeatable: Bool { get }

    /// Before any read, goes to `frame` or somewhat before it. Gives the frame that comes next.
    func seek(toward frame: Int) throws -> Int
    /// Some whole frames, or nil at the end.
    func read() throws -> Decoded?
}

extension StreamDecoder {
    var isRepeatable: Bool { true }
}

/// What a decoder knows of its stream besides the samples. `AudioInfo` describes these fields.
struct StreamDetails {
    var startTime = 0.0
    var tracks: [Track] = []
    var tracksRead: [Int] = []
    var metadata = Metadata()
    /// The length that the container's header states, which holds also while the file is arriving.
    var statedSeconds: Double?
    var fullScale = FullScale.usual
    /// Whether FFmpeg found pictures that move. Cover art does not count.
    var hasVideo = false
}

/// How many frames a stream is expected to give, and how far that can be trusted.
enum StreamLength {
    /// An estimate, used only to show progress.
    case guessed(Int)
    /// From the container. If it passes the limit, the file is refused without decoding.
    case stated(Int)
    /// From the container, and the decoder can start at any frame.
    case seekable(Int)

    var frames: Int {
        switch self {
        case .guessed(let frames), .stated(let frames), .seekable(let frames): frames
        }
    }
}

/// Something found out partway, after which decoding starts again with another `DecodeStrategy`.
enum Restart: Error {
    /// A later part of the file has this many channels, which is more than the first.
    case moreChannels(Int)
    /// Seeking does not give the samples that decoding in order gives.
    case seekingFailed
    /// The format's usual library gave up before the end.
    case stoppedEarly
    /// FFmpeg's libraries leave this file to the ffmpeg program.
    case needsFFmpegProgram
}
