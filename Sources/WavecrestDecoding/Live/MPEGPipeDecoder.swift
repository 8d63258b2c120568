import WavecrestCMpg123

/// Decodes MPEG audio from a pipe with libmpg123, which finds the frames by itself.
final class MPEGPipeDecoder: StreamDecoder {
    private(set) var format = StreamFormat(sampleRate: 0, channelCount: 0)
    let length = StreamLength.guessed(0)
    let faults: Faults = []
    var layout: [Speaker] { Speaker.usualLayout(format.channelCount) }
    var details: StreamDetails { StreamDetails() }

    private let pipe: InputFile
    private let handle: OpaquePointer
    private var input = [UInt8](repeating: 0, count: 16384)

    init?(_ pipe: InputFile) {
        guard let handle = mpg123_new(nil, nil) else { return nil }
        self.pipe = pipe
        self.handle = handle
        let flags = MPG123_QUIET.rawValue | MPG123_FORCE_FLOAT.rawValue
        mpg123_param2(handle, Int32(MPG123_FLAGS.rawValue), Int(flags), 0)
        // After damage, search for the next frame however far away it is.
        mpg123_param2(handle, Int32(MPG123_RESYNC_LIMIT.rawValue), -1, 0)
        // The library's table of frame offsets would grow without end.
        mpg123_param2(handle, Int32(MPG123_INDEX_SIZE.rawValue), 0, 0)
        guard mpg123_open_feed(handle) == MPG123_OK.rawValue else { return nil }
    }

    deinit { mpg123_delete(handle) }

    func seek(toward frame: Int) -> Int { 0 }

    func read() -> Decoded? {
        while true {
            var bytes: UnsafeMutablePointer<UInt8>?
            var size = 0
            switch mpg123_decode_frame(handle, nil, &bytes, &size) {
            case MPG123_NEW_FORMAT.rawValue:
                var rate = 0
                var channels: Int32 = 0
                mpg123_getformat(handle, &rate, &channels, nil)
                format = StreamFormat(sampleRate: rate, channelCount: Int(channels))
            case MPG123_OK.rawValue:
                let samples = UnsafeMutableRawBufferPointer(start: bytes, count: size)
                if size > 0 { return .floats(samples.assumingMemoryBound(to: Float.self)) }
            case MPG123_NEED_MORE.rawValue, MPG123_DONE.rawValue:
                let count = input.withUnsafeMutableBytes(pipe.readNext)
                guard count > 0 else { return nil }
                mpg123_feed(handle, input, count)
            default: return nil
            }
        }
    }
}
