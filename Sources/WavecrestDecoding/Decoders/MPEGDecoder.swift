import WavecrestCMpg123

/// Decodes MPEG audio with libmpg123, which is shown the frames and nothing else.
final class MPEGDecoder: StreamDecoder {
    private(set) var format: StreamFormat
    private(set) var faults: Faults = []

    private let index: MPEGIndex
    private let cursor: SpliceCursor
    private let handle: OpaquePointer
    private var isOpen = false
    /// The next frame of the library's output, which begins with the encoder's delay.
    private var position = 0

    var layout: [Speaker] { Speaker.usualLayout(index.mostChannels) }

    var details: StreamDetails {
        StreamDetails(metadata: Metadata(bitRate: Int(8 * Double(index.byteCount) / index.seconds)))
    }

    var length: StreamLength {
        index.isUniform
            ? .seekable(index.samples.count)
            : .stated(Int(index.seconds * Double(index.firstFormat.sampleRate)))
    }

    init?(_ index: MPEGIndex, of file: InputFile) {
        guard let handle = mpg123_new(nil, nil) else { return nil }
        self.index = index
        self.handle = handle
        format = index.firstFormat
        cursor = SpliceCursor(index.splice, of: file)
        let flags = [
            MPG123_QUIET, MPG123_FORCE_FLOAT, MPG123_IGNORE_INFOFRAME, MPG123_NO_PEEK_END,
            MPG123_FORCE_SEEKABLE, MPG123_NO_READAHEAD,
        ]
        let bits = flags.reduce(0) { $0 | Int($1.rawValue) }
        mpg123_param2(handle, Int32(MPG123_FLAGS.rawValue), bits, 0)
        if index.freeLength > 0 {
            // The library's own guess at this length fails where the first frames differ in mode.
            mpg123_param2(handle, Int32(MPG123_FREEFORMAT_SIZE.rawValue), index.freeLength - 4, 0)
        }
        mpg123_replace_reader_handle(
            handle, { SpliceCursor.from($0)?.read(into: $1, count: $2) ?? -1 },
            { SpliceCursor.from($0)?.seek($1, whence: $2) ?? -1 }, nil)
    }

    deinit { mpg123_delete(handle) }

    func seek(toward frame: Int) -> Int {
        let entry = index.entry(before: index.samples.lowerBound + frame)
        cursor.hide(first: entry.offset)
        position = entry.sample
        return max(0, position - index.samples.lowerBound)
    }

    func read() throws -> Decoded? {
        if !isOpen { isOpen = mpg123_open_handle(handle, cursor.context) == MPG123_OK.rawValue }
        while position < index.samples.upperBound {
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
                if let block = trim(samples.assumingMemoryBound(to: Float.self)) {
                    return .floats(block)
                }
            default:
                faults.insert(.decodeErrors)
                return nil
            }
        }
        return nil
    }

    /// Leaves out what the encoder added.
    private func trim(_ block: Block) -> Block? {
        let start = position
        position += block.count / format.channelCount
        return block.keeping(index.samples, of: start..<position)
    }
}
