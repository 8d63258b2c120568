import WavecrestSystem

/// What a worker may ask ffmpeg to do. It holds no text, so a worker cannot choose arguments.
struct FFmpegRequest: Equatable {
    /// The descriptor at which ffmpeg finds the file.
    static let input: Int32 = 3

    var format: FileFormat
    var bytes: Range<Int>
    /// Zero leaves the channels as the stream's first frame has them.
    var channelCount = 0
    var startSecond = 0

    /// One demuxer on one range of one file, to a WAV of floats on standard output.
    var arguments: [String] {
        let source = "subfile,,start,\(bytes.lowerBound),end,\(bytes.upperBound),,"
        let input = [
            "-protocol_whitelist", "subfile,file", "-format_whitelist", format.demuxer,
            "-f", format.demuxer, "-threads", "1", "-err_detect", "crccheck",
            "-i", "\(source):/dev/fd/\(Self.input)",
        ]
        // The first filter logs each format that it is given. Mono keeps its level in stereo only
        // if we say how it gets there.
        let conversion =
            switch channelCount {
            case 0: ["-af", "aresample"]
            case 2: ["-af", "aresample,pan=stereo|FL=FL+FC|FR=FR+FC"]
            default: ["-af", "aresample", "-ac", "\(channelCount)"]
            }
        let output = [
            "-map", "0:a:0", "-map_metadata", "-1", "-c:a", "pcm_f32le", "-f", "wav",
            "-flush_packets", "0", "pipe:1",
        ]
        let general = [
            "-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+verbose",
            "-filter_threads", "1", "-max_error_rate", "1",
        ]
        let seeking = startSecond == 0 ? [] : ["-ss", "\(startSecond)"]
        return general + seeking + input + conversion + output
    }
}

extension FFmpegRequest: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(format.rawValue)
        for number in [bytes.lowerBound, bytes.upperBound, channelCount, startSecond] {
            writer.write(number)
        }
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        format = try reader.readName()
        let start = try reader.read(in: 0...1 << 60)
        bytes = start..<(try reader.read(in: start...1 << 60))
        channelCount = try reader.read(in: 0...AudioInfo.mostChannels)
        startSecond = try reader.read(in: 0...AudioInfo.mostFrames)
    }
}
