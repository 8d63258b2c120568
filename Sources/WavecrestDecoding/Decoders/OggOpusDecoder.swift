import Glibc
import WavecrestCOpus

/// Decodes mono and stereo Opus with libopus.
///
/// libsndfile uses the library's multistream decoder, which in Debian's build asks the processor
/// for its features several times a packet. In a virtual machine that costs as much as decoding.
final class OggOpusDecoder: Decoder {
    let faults: Faults = []

    private let index: OpusIndex
    private let cursor: SpliceCursor
    private let packets: OggPacketReader
    private let handle: OpaquePointer
    private let buffer: BlockBuffer<Float>
    private let ticksPerFrame: Int
    /// The library's output without what the encoder added at each end.
    private let frames: Range<Int>
    private var position = 0
    private var headersLeft = 2

    var format: StreamFormat { index.format }
    var layout: [Speaker] { Speaker.usualLayout(format.channelCount) }
    var length: StreamLength { .seekable(frames.count) }

    init?(_ index: OpusIndex, of file: InputFile) {
        let (rate, channelCount) = (index.format.sampleRate, index.format.channelCount)
        guard let handle = opus_decoder_create(Int32(rate), Int32(channelCount), nil) else {
            return nil
        }
        (self.index, self.handle) = (index, handle)
        cursor = SpliceCursor(index.splice, of: file)
        packets = OggPacketReader(cursor)
        buffer = BlockBuffer(channelCount: channelCount)
        ticksPerFrame = index.ticksPerFrame
        let first = index.delay / ticksPerFrame
        frames = first..<first + max(0, index.end - index.delay) / ticksPerFrame
    }

    deinit { opus_decoder_destroy(handle) }

    /// Starts half a second early, for the codec to settle.
    func seek(toward frame: Int) -> Int {
        let time = (frames.lowerBound + frame) * ticksPerFrame - OpusIndex.clockRate / 2
        guard let entry = index.entry(before: time) else { return 0 }
        cursor.hide(first: entry.offset)
        (position, headersLeft) = (entry.time / ticksPerFrame, 0)
        return max(0, position - frames.lowerBound)
    }

    /// Packets that do not add up to the timestamps are left to ffmpeg.
    func read() throws -> Decoded? {
        while let size = packets.next() {
            guard headersLeft == 0 else {
                headersLeft -= 1
                continue
            }
            let block = try decode(size)
            let start = position
            position += block.count / format.channelCount
            guard position <= frames.upperBound + 1 || packets.isOnLastPage else {
                throw Setback.stoppedEarly
            }
            if let kept = block.keeping(frames, of: start..<position) { return .floats(kept) }
        }
        guard position >= frames.upperBound else { throw Setback.stoppedEarly }
        return nil
    }

    private func decode(_ size: Int) throws -> Block {
        guard (1...packets.packet.count).contains(size), let samples = buffer.samples.baseAddress,
            case let count = opus_decode_float(
                handle, packets.packet, Int32(size), samples, Int32(buffer.frames), 0), count > 0
        else { throw Setback.stoppedEarly }
        let block = buffer.prefix(Int(count) * format.channelCount)
        if index.gain != 0 {
            let factor = powf(10, Float(index.gain) / (20 * 256))
            for sample in block.indices { block[sample] *= factor }
        }
        return block
    }
}
