import Glibc
import WavecrestCSndfile

/// Decodes PCM, FLAC, Vorbis and surround Opus with libsndfile.
final class SndfileDecoder: Decoder {
    let format: StreamFormat
    let layout: [Speaker]
    let length: StreamLength
    private(set) var faults: Faults = []

    private let handle: SndfileHandle
    private let lastBlockStart: Int?
    private let buffer: BlockBuffer
    /// For 16-bit audio, which the library hands over far faster than it converts it.
    private var integers: [Int16] = []
    private var position = 0
    private var hasFailed = false

    /// Nil if libsndfile refuses the stream.
    init?(_ source: SndfileSource, of file: InputFile) {
        guard let header = SndfileHandle(source.splice, of: file),
            let handle = source.oversizedData.map({ header.reopened(on: $0, of: file) }) ?? header
        else { return nil }
        let info = handle.info
        format = StreamFormat(sampleRate: Int(info.samplerate), channelCount: Int(info.channels))
        guard format.isPossible, (0...AudioInfo.mostFrames).contains(Int(info.frames)) else {
            return nil
        }
        let canSeek = source.allowsSeeking && info.seekable != 0
        length = canSeek ? .seekable(Int(info.frames)) : .stated(Int(info.frames))
        (self.handle, layout, lastBlockStart) = (handle, header.layout, source.lastBlockStart)
        buffer = BlockBuffer(channelCount: format.channelCount)
        if handle.encoding == SF_FORMAT_PCM_16 {
            integers = [Int16](repeating: 0, count: buffer.samples.count)
        }
    }

    func seek(toward frame: Int) throws -> Int {
        // Opus takes longer to settle than the library allows it.
        let lead = handle.encoding == SF_FORMAT_OPUS ? format.sampleRate / 2 : 0
        position = max(0, min(frame - lead, length.frames - 1))
        guard position == 0 || sf_seek(handle.raw, Int64(position), SEEK_SET) == position else {
            throw Setback.seekingFailed
        }
        return position
    }

    func read() throws -> Block? {
        let frames = hasFailed ? 0 : fill()
        hasFailed = hasFailed || sf_error(handle.raw) != 0
        position += frames
        if frames > 0 { return buffer.prefix(frames * format.channelCount) }
        guard hasFailed || position < length.frames else { return nil }
        guard let lastBlockStart, position >= lastBlockStart else { throw Setback.stoppedEarly }
        if position < length.frames { faults.insert(.truncated) }
        return nil
    }

    private func fill() -> Int {
        // Reading on would take whatever follows the audio for damage.
        let wanted = Int64(min(buffer.frames, length.frames - position))
        if integers.isEmpty {
            return Int(sf_readf_float(handle.raw, buffer.samples.baseAddress, wanted))
        }
        let frames = Int(sf_readf_short(handle.raw, &integers, wanted))
        Samples.widen(integers, into: buffer.prefix(frames * format.channelCount))
        return frames
    }
}
