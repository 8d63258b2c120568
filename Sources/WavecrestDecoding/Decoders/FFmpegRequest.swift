import WavecrestSystem

/// What a worker may ask ffmpeg to do. It holds no text, so a worker cannot choose arguments.
struct FFmpegRequest: Equatable {
    /// The descriptor at which ffmpeg finds the file.
    static let input: Int32 = 3

    var format: FileFormat
    var bytes: Range<Int>
    /// Zero leaves the channels as the stream's first frame has them.
    var channelCount = 0

    /// One demuxer on one range of one file, to a WAV of floats on standard output.
    var arguments: [String] {
        let source = "subfile,,start,\(bytes.lowerBound),end,\(bytes.upperBound),,"
        let input = [
            "-protocol_whitelist", "subfile,file", "-format_whitelist", format.demuxer,
            "-f", format.demuxer, "-threads", "1", "-err_detect", "crccheck",
            "-i", "\(source):/dev/fd/\(Self.input)",
        ]
        // The negative volume keeps a channel at its level when it is copied to two.
        let widening = channelCount > 0 ? ["-ac", "\(channelCount)", "-rematrix_volume", "-1"] : []
        let output = [
            "-map", "0:a:0", "-map_metadata", "-1", "-c:a", "pcm_f32le", "-f", "wav",
            "-flush_packets", "0", "pipe:1",
        ]
        let general = [
            "-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info",
            "-filter_threads", "1", "-max_error_rate", "1",
        ]
        return general + input + widening + output
    }
}

extension FFmpegRequest: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(format.rawValue)
        for number in [bytes.lowerBound, bytes.upperBound, channelCount] { writer.write(number) }
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        format = try reader.readName()
        let start = try reader.read(in: 0...1 << 60)
        bytes = start..<(try reader.read(in: start...1 << 60))
        channelCount = try reader.read(in: 0...AudioInfo.mostChannels)
    }
}

/// Runs ffmpeg, one at a time, for a worker, which cannot start programs.
protocol FFmpegLauncher {
    /// The program's standard output and error. Nil if it is not installed.
    func start(_ request: FFmpegRequest) throws -> (output: FileDescriptor, log: FileDescriptor)?
    /// Once both have ended: whether the program says that it succeeded. Throws if it crashed.
    func finish() throws -> Bool
}
