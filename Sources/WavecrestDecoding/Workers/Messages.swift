import WavecrestSystem

/// The tags of the messages that a server sends to its worker.
enum ServerMessage: UInt8 {
    /// A `JobRequest`, with its files.
    case job
    /// With the program's pipes, or with nothing if it is not installed.
    case ffmpegStarted
    case ffmpegSucceeded, ffmpegFailed
}

/// What a worker sends to its server. None of it is trusted.
enum WorkerMessage {
    case progress(JobProgress)
    case result([UInt8])
    case failure(DecodeError)
    case startFFmpeg(FFmpegRequest)
    case finishFFmpeg(FFmpegRequest, gaveSamples: Bool)
    /// The job should go to a worker that loaded FFmpeg's libraries before it was confined.
    case needsLibav

    /// More than the largest result of any job.
    static let mostBytes = 512 << 20

    init(tag: UInt8, payload: [UInt8]) throws(MalformedBytes) {
        switch tag {
        case 0: self = .progress(try JobProgress(bytes: payload))
        case 1: self = .result(payload)
        case 2: self = .failure(try DecodeError(bytes: payload))
        case 3: self = .startFFmpeg(try FFmpegRequest(bytes: payload))
        case 4, 5: self = .finishFFmpeg(try FFmpegRequest(bytes: payload), gaveSamples: tag == 5)
        case 6: self = .needsLibav
        default: throw MalformedBytes()
        }
    }

    func send(over channel: MessageChannel) throws(Errno) {
        switch self {
        case .progress(let progress): try channel.send(0, progress.bytes)
        case .result(let bytes): try channel.send(1, bytes)
        case .failure(let error): try channel.send(2, error.bytes)
        case .startFFmpeg(let request): try channel.send(3, request.bytes)
        case .finishFFmpeg(let request, let gaveSamples):
            try channel.send(gaveSamples ? 5 : 4, request.bytes)
        case .needsLibav: try channel.send(6)
        }
    }
}
