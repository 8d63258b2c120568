/// Takes the samples of any other stream from the ffmpeg program.
final class FFmpegDecoder: Decoder {
    /// Two frames of HE-AAC.
    private static let mostPadding = 4096

    private(set) var format = StreamFormat(sampleRate: 0, channelCount: 0)
    private(set) var layout: [Speaker] = []

    private let stream: Stream
    private let launcher: any FFmpegLauncher
    private var request: FFmpegRequest
    private var run: FFmpegRun
    private var buffer = BlockBuffer<Float>(channelCount: 1)
    private var hasSamples = false
    private var hasFailed = false
    private var position = 0

    var faults: Faults {
        // The last frame before a cut is bound to be bad.
        let found = run.log.faults.union(hasFailed ? [.decodeErrors] : [])
        let isCut = found.union(stream.faults).contains(.truncated)
        return isCut ? found.subtracting([.decodeErrors]) : found
    }

    var length: StreamLength {
        let usualBytesPerSecond = 16000.0
        let seconds =
            run.log.seconds ?? stream.likelySeconds ?? Double(stream.bytes.count)
            / usualBytesPerSecond
        let frames = Int(min(seconds * Double(format.sampleRate), 0x1p50))
        // The length of an M4A comes from its table of samples. Others' may be guessed or a video's.
        let isTrusted = stream.format == .m4a && stream.faults.isEmpty && run.log.seconds != nil
        return isTrusted ? .stated(frames) : .guessed(frames)
    }

    init(_ stream: Stream, channelCount: Int, launcher: any FFmpegLauncher) throws {
        (self.stream, self.launcher) = (stream, launcher)
        request = FFmpegRequest(
            format: stream.format, bytes: stream.bytes, channelCount: channelCount)
        run = try FFmpegRun(request, launcher: launcher)
        try readHeader()
    }

    /// Starts the program again, a second early for the codec to settle, if that saves time.
    func seek(toward frame: Int) throws -> Int {
        let second = frame / format.sampleRate - 1
        guard second >= 20 else { return 0 }
        request.startSecond = second
        run = try FFmpegRun(request, launcher: launcher)
        try readHeader()
        position = second * format.sampleRate
        return position
    }

    func read() throws -> Decoded? {
        let frames = try fill()
        if frames == 0 { hasFailed = try !run.finish() }
        if run.log.mostChannels > layout.count { throw Setback.moreChannels(run.log.mostChannels) }
        guard frames > 0 else {
            if hasSamples || faults.isEmpty { return nil }
            throw run.log.failure(stream.format)
        }
        hasSamples = true
        return .floats(buffer.prefix(frames * layout.count))
    }

    /// Drops what follows the stated end of the sound, unless there is too much of it to be padding.
    private func fill() throws -> Int {
        let left = stream.soundSeconds.map {
            Int(($0 * Double(format.sampleRate)).rounded()) - position
        }
        let wanted = left.flatMap { $0 > 0 ? min($0, buffer.frames) : nil } ?? buffer.frames
        let frames =
            try run.fill(UnsafeMutableRawBufferPointer(buffer.prefix(wanted * layout.count))) / 4
            / layout.count
        position += frames
        return left == 0 && hasSamples && frames < min(wanted, Self.mostPadding) ? 0 : frames
    }

    /// Reads the chunks of a WAV file up to its samples.
    private func readHeader() throws {
        func take(_ count: Int) throws -> [UInt8] {
            var bytes = [UInt8](repeating: 0, count: min(count, 1 << 16))
            let filled = try bytes.withUnsafeMutableBytes(run.fill)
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
        guard format.isPossible else {
            _ = try run.finish()
            throw run.log.failure(stream.format)
        }
        buffer = BlockBuffer(channelCount: format.channelCount)
    }
}
