import WavecrestSystem
import WavecrestWaveform

/// What a worker may ask the ffmpeg program to do. It holds only numbers and a known format, so a
/// worker that has been taken over cannot choose the arguments.
struct FFmpegRequest: Equatable {
    /// The descriptor to which ffmpeg writes `FFmpegPipes.times`.
    static let timesDescriptor: Int32 = 3
    /// The descriptor at which ffmpeg finds the file.
    static let inputDescriptor: Int32 = 4

    /// Which of the job's inputs is the file, counted from 0.
    var input = 0
    var format: FileFormat
    /// Empty if the input is a pipe with a live stream.
    var bytes: Range<Int>
    /// The sound track, counted from 1.
    var track = 1
    /// Zero leaves the channels as the track's first block has them.
    var channelCount = 0
    var startSecond = 0

    /// One demuxer on one range of one file, to a WAV of floats on standard output.
    var arguments: [String] {
        let general = [
            "-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+verbose",
            "-filter_threads", "1", "-max_error_rate", "1", "-copyts",
        ]
        let seeking = startSecond == 0 ? [] : ["-ss", "\(startSecond)"]
        let source =
            bytes.isEmpty
            ? "pipe:" : "subfile,,start,\(bytes.lowerBound),end,\(bytes.upperBound),,:/dev/fd/"
        let hurry =
            ["-analyzeduration", "100000"] + (format == .wav ? ["-ignore_length", "1"] : [])
        let input =
            (bytes.isEmpty ? hurry : []) + [
                "-protocol_whitelist", bytes.isEmpty ? "pipe" : "subfile,file",
                "-format_whitelist", format.demuxer, "-f", format.demuxer, "-threads", "1",
                "-err_detect", "crccheck", "-guess_layout_max", "0",
                "-i", "\(source)\(Self.inputDescriptor)",
            ]
        let widening = channelCount > 2 ? ["-ac", "\(channelCount)"] : []
        let output = [
            "-map", "0:a:\(track - 1)", "-map_metadata", "-1", "-map_chapters", "-1",
            "-c:a", "pcm_f32le", "-f", "wav", "-flush_packets", bytes.isEmpty ? "1" : "0", "pipe:1",
        ]
        return general + seeking + input + ["-af", filters] + widening + output
    }

    private var filters: String {
        // This filter logs each format that it is given, and converts it to the first.
        let conversion = ["aresample"]
        // Left to itself, ffmpeg would lower mono by 3 dB on its way to stereo.
        let stereo = channelCount == 2 ? ["pan=stereo|FL=FL+FC|FR=FR+FC"] : []
        // This one prints the timestamp of each block that has a tag, so each is given one. The
        // timestamp is then replaced by the block's length, to print that too.
        let print = "ametadata=print:direct=1:file=pipe\\\\:\(Self.timesDescriptor)"
        let timing = ["ametadata=add:t:1", print, "asetpts=NB_SAMPLES", print, "asetpts=N/SR/TB"]
        return (conversion + stereo + timing).joined(separator: ",")
    }
}

extension FFmpegRequest: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(format.rawValue)
        for number in [input, bytes.lowerBound, bytes.upperBound, track, channelCount, startSecond]
        {
            writer.write(number)
        }
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        format = try reader.readName()
        input = try reader.read(in: 0...JobInputs.mostInputs - 1)
        let start = try reader.read(in: 0...1 << 60)
        bytes = start..<(try reader.read(in: start...1 << 60))
        track = try reader.read(in: 1...Track.mostListed)
        channelCount = try reader.read(in: 0...AudioBounds.channelCounts.upperBound)
        startSecond = try reader.read(in: 0...AudioInfo.mostFrames)
    }
}
