import WavecrestSystem

/// The tags of what a server sends to its worker.
enum ServerMessage: UInt8 {
    /// An `Assignment`, with the file.
    case assignment
    /// With the program's output and log, or with nothing if it is not installed.
    case ffmpegStarted
    case ffmpegSucceeded, ffmpegFailed
}

/// A job as it travels.
struct Assignment: ByteCodable {
    let type: any Job.Type
    let job: [UInt8]
    let fileSize: Int
    let limits: DecodeLimits
    let threads: Int

    init<Work: Job>(_ job: Work, fileSize: Int, limits: DecodeLimits, threads: Int) {
        (type, self.job) = (Work.self, job.bytes)
        (self.fileSize, self.limits, self.threads) = (fileSize, limits, threads)
    }

    func write(to writer: inout ByteWriter) {
        writer.write(Jobs.number(of: type))
        writer.write(job)
        writer.write(fileSize)
        limits.write(to: &writer)
        writer.write(threads)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        type = Jobs.all[try reader.read(in: 0...Jobs.all.count - 1)]
        job = try reader.readArray()
        fileSize = try reader.read(in: 0...Int.max)
        limits = try DecodeLimits(from: &reader)
        threads = try reader.read(in: 1...Int.max)
    }
}

/// What a worker sends to its server. None of it is trusted.
enum WorkerMessage {
    case progress(JobProgress)
    case result([UInt8])
    case failure(DecodeError)
    case startFFmpeg(FFmpegRequest)
    case finishFFmpeg

    /// Above the largest result of any job.
    static let mostBytes = 512 << 20

    init(tag: UInt8, payload: [UInt8]) throws(MalformedBytes) {
        switch tag {
        case 0: self = .progress(try JobProgress(bytes: payload))
        case 1: self = .result(payload)
        case 2: self = .failure(try DecodeError(bytes: payload))
        case 3: self = .startFFmpeg(try FFmpegRequest(bytes: payload))
        case 4: self = .finishFFmpeg
        default: throw MalformedBytes()
        }
    }

    func send(over channel: MessageChannel) throws(Errno) {
        switch self {
        case .progress(let progress): try channel.send(0, progress.bytes)
        case .result(let bytes): try channel.send(1, bytes)
        case .failure(let error): try channel.send(2, error.bytes)
        case .startFFmpeg(let request): try channel.send(3, request.bytes)
        case .finishFFmpeg: try channel.send(4)
        }
    }
}
