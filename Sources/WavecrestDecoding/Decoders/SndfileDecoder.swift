import Glibc
import WavecrestCSndfile

/// Decodes PCM, FLAC and the simple codecs of WAV and its kin, such as ADPCM, with libsndfile.
final class SndfileDecoder: StreamDecoder {
    private enum Buffer {
        case floats(BlockBuffer<Float>)
        case integers(BlockBuffer<Int16>)
    }

    let format: StreamFormat
    let layout: [Speaker]
    let length: StreamLength
    private(set) var faults: Faults = []

    private let handle: SndfileHandle
    private let lastBlockStart: Int?
    private let buffer: Buffer
    private let cutsFloats: Bool
    private var position = 0
    private var hasFailed = false

    var details: StreamDetails {
        StreamDetails(metadata: Metadata(bitDepth: handle.bitDepth), fullScale: handle.fullScale)
    }

    /// Nil if libsndfile refuses the stream.
    init?(_ source: SndfileSource, of file: InputFile, isSixteenBit: Bool = false) {
        guard let header = SndfileHandle(source.splice, of: file),
            let handle = source.oversizedData.map({ header.reopened(on: $0, of: file) }) ?? header
        else { return nil }
        let info = handle.info
        format = StreamFormat(sampleRate: Int(info.samplerate), channelCount: Int(info.channels))
        guard format.isPossible, (0...AudioInfo.mostFrames).contains(Int(info.frames)) else {
            return nil
        }
        let frames = min(Int(info.frames), source.mostFrames)
        length = source.allowsSeeking && info.seekable != 0 ? .seekable(frames) : .stated(frames)
        layout =
            source.layout?.speakers(channelCount: format.channelCount)
            ?? Speaker.usualLayout(format.channelCount)
        self.handle = handle
        lastBlockStart = source.lastBlockStart
        // The library cuts integers to 16 bits itself, but would not scale floats.
        cutsFloats = isSixteenBit && [SF_FORMAT_FLOAT, SF_FORMAT_DOUBLE].contains(handle.encoding)
        buffer =
            handle.encoding == SF_FORMAT_PCM_16 || isSixteenBit && !cutsFloats
            ? .integers(BlockBuffer(channelCount: format.channelCount))
            : .floats(BlockBuffer(channelCount: format.channelCount))
    }

    func seek(toward frame: Int) throws -> Int {
        position = max(0, min(frame, length.frames - 1))
        guard position == 0 || sf_seek(handle.raw, Int64(position), SEEK_SET) == position else {
            throw Restart.seekingFailed
        }
        return position
    }

    func read() throws -> Decoded? {
        let block =
            switch buffer {
            case .floats(let buffer): fill(buffer, sf_readf_float).map(Decoded.floats)
            case .integers(let buffer): fill(buffer, sf_readf_short).map(Decoded.integers)
            }
        if cutsFloats, case .floats(let samples) = block {
            for (index, sample) in samples.enumerated() where sample.isFinite {
                samples[index] =
                    min(max(sample * 32767, -32768), 32767).rounded(.towardZero) / 32768
            }
        }
        if let block { return block }
        guard hasFailed || position < length.frames else { return nil }
        guard let lastBlockStart, position >= lastBlockStart else { throw Restart.stoppedEarly }
        if position < length.frames { faults.insert(.truncated) }
        return nil
    }

    private func fill<Sample>(
        _ buffer: BlockBuffer<Sample>,
        _ read: (OpaquePointer?, UnsafeMutablePointer<Sample>?, Int64) -> Int64
    ) -> UnsafeMutableBufferPointer<Sample>? {
        guard !hasFailed else { return nil }
        // Asked for more, the library would take whatever follows the audio for damage.
        let wanted = Int64(min(buffer.frames, length.frames - position))
        let frames = Int(read(handle.raw, buffer.samples.baseAddress, wanted))
        hasFailed = sf_error(handle.raw) != 0
        position += frames
        return frames > 0 ? buffer.prefix(frames * format.channelCount) : nil
    }
}
