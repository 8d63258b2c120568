import Glibc
import WavecrestSystem

/// Takes the samples of any other stream from the ffmpeg program, through a pipe.
final class FFmpegDecoder: Decoder {
    private(set) var format = StreamFormat(sampleRate: 0, channelCount: 0)
    private(set) var layout: [Speaker] = []

    private let stream: Stream
    private let launcher: any FFmpegLauncher
    private let pipes: (output: FileDescriptor, log: FileDescriptor)
    private var log = FFmpegLog()
    private var logBytes = [UInt8](repeating: 0, count: 4096)
    private var isLogOpen = true
    private var buffer = BlockBuffer(channelCount: 1)
    private var hasSamples = false
    private var hasFailed = false

    var faults: Faults {
        // The last frame before a cut is bound to be bad.
        let found = log.faults.union(hasFailed ? [.decodeErrors] : [])
        let isCut = found.union(stream.faults).contains(.truncated)
        return isCut ? found.subtracting([.decodeErrors]) : found
    }

    var length: StreamLength {
        let usualBytesPerSecond = 16000.0
        let seconds = log.seconds ?? Double(stream.bytes.count) / usualBytesPerSecond
        return .guessed(Int(min(seconds * Double(format.sampleRate), 0x1p50)))
    }

    init(_ stream: Stream, channelCount: Int, launcher: any FFmpegLauncher) throws {
        let request = FFmpegRequest(
            format: stream.format, bytes: stream.bytes, channelCount: channelCount)
        guard let pipes = try launcher.start(request) else {
            throw DecodeError.needsFFmpeg(stream.format)
        }
        (self.stream, self.launcher, self.pipes) = (stream, launcher, pipes)
        try readHeader()
        guard format.isPossible else {
            _ = try finish()
            throw log.failure(stream.format)
        }
        buffer = BlockBuffer(channelCount: format.channelCount)
    }

    func seek(toward frame: Int) -> Int { 0 }

    func read() throws -> Block? {
        let frames = try fill(UnsafeMutableRawBufferPointer(buffer.samples)) / 4 / layout.count
        if frames == 0 { hasFailed = try !finish() }
        if log.mostChannels > layout.count { throw Setback.moreChannels(log.mostChannels) }
        guard frames > 0 else {
            if hasSamples || faults.isEmpty { return nil }
            throw log.failure(stream.format)
        }
        hasSamples = true
        return buffer.prefix(frames * layout.count)
    }

    /// Reads the chunks of a WAV file up to its samples.
    private func readHeader() throws {
        func take(_ count: Int) throws -> [UInt8] {
            var bytes = [UInt8](repeating: 0, count: min(count, 1 << 16))
            let filled = try bytes.withUnsafeMutableBytes(fill)
            return Array(bytes.prefix(filled))
        }
        _ = try take(12)
        while case let chunk = try take(8), chunk.count == 8, !chunk.has("data") {
            let body = try take((chunk.number(at: 4, width: 4, bigEndian: false) + 1) & ~1)
            guard chunk.has("fmt ") else { continue }
            let count = body.number(at: 2, width: 2, bigEndian: false)
            let mask = body.number(at: 20, width: 4, bigEndian: false)
            format = StreamFormat(
                sampleRate: body.number(at: 4, width: 4, bigEndian: false), channelCount: count)
            layout = mask == 0 ? Speaker.usualLayout(count) : Speaker.layout(count, mask: mask)
        }
    }

    /// Short only at the end. The log is read meanwhile, or a full pipe would stop the program.
    private func fill(_ target: UnsafeMutableRawBufferPointer) throws -> Int {
        var done = 0
        while done < target.count, let base = target.baseAddress {
            var events = (
                pollfd(fd: pipes.output.raw, events: Int16(POLLIN), revents: 0),
                pollfd(fd: isLogOpen ? pipes.log.raw : -1, events: Int16(POLLIN), revents: 0)
            )
            _ = try withUnsafeMutablePointer(to: &events) {
                try $0.withMemoryRebound(to: pollfd.self, capacity: 2) { events in
                    try systemCall { poll(events, 2, -1) }
                }
            }
            if events.1.revents != 0 {
                try readLog()
                continue
            }
            let count = try systemCall {
                Glibc.read(pipes.output.raw, base + done, target.count - done)
            }
            if count == 0 { break }
            done += count
        }
        return done
    }

    private func readLog() throws {
        let count = try systemCall { Glibc.read(pipes.log.raw, &logBytes, 4096) }
        log.append(logBytes.prefix(count))
        isLogOpen = count > 0
    }

    private func finish() throws -> Bool {
        while try fill(UnsafeMutableRawBufferPointer(buffer.samples)) > 0 {}
        while isLogOpen { try readLog() }
        return try launcher.finish()
    }
}
