import Glibc
private import WavecrestCOpus

/// An Opus stream in Ogg (RFC 7845), decoded with libopus.
struct OpusCodec: OggCodec {
    private static let clockRate = 48000
    /// The rates below 48 kHz at which Opus can decode, each with the widest band that an encoder
    /// uses for input of that rate. For 12 kHz it may use the band of 16 kHz.
    private static let lowRates = [
        (rate: 8000, band: OPUS_BANDWIDTH_NARROWBAND), (rate: 12000, band: OPUS_BANDWIDTH_WIDEBAND),
        (rate: 16000, band: OPUS_BANDWIDTH_WIDEBAND),
        (rate: 24000, band: OPUS_BANDWIDTH_SUPERWIDEBAND),
    ]

    /// Its rate is the one that the header names, until a packet holds sound above that.
    var format: StreamFormat
    let layout: [Speaker]
    let dropsFirstPacket = false
    let ticksPerSecond = clockRate
    let delay: Int
    let settlingTicks = clockRate / 2
    fileprivate let head: [UInt8]
    private let widestBand: Int32

    /// Nil for a header that is malformed, or of a kind that libopus's plain decoders cannot follow.
    init?(head: [UInt8]) {
        let channelCount = head.number(at: 9)
        let family = head.number(at: 18)
        let isWhole = family == 0 ? channelCount <= 2 : head.count >= 21 + channelCount
        guard head.count >= 19, head.has("OpusHead"), head[8] < 16, channelCount > 0, isWhole,
            [0, 1, 2, 255].contains(family)
        else { return nil }
        self.head = head
        let inputRate = head.number(at: 12, width: 4, bigEndian: false)
        let low = Self.lowRates.first { (1...$0.rate).contains(inputRate) }
        format = StreamFormat(sampleRate: low?.rate ?? Self.clockRate, channelCount: channelCount)
        widestBand = low?.band ?? OPUS_BANDWIDTH_FULLBAND
        layout =
            family <= 1 ? Speaker.vorbisLayout(channelCount) : Speaker.unorderedLayout(channelCount)
        delay = head.number(at: 10, width: 2, bigEndian: false)
    }

    mutating func measure(_ packet: UnsafeBufferPointer<UInt8>) -> Int? {
        guard let bytes = packet.baseAddress else { return nil }
        // A packet of a byte or two holds no sound, whatever band it names.
        if packet.count > 2, opus_packet_get_bandwidth(bytes) > widestBand {
            format.sampleRate = Self.clockRate
        }
        let ticks = opus_packet_get_nb_samples(bytes, Int32(packet.count), Int32(Self.clockRate))
        return ticks > 0 ? Int(ticks) : nil
    }

    func makeDecoder() -> (any PacketDecoder)? { OpusDecoder(self) }
}

/// Mono and stereo do not use the library's multistream decoder. In Debian's build that asks the
/// processor for its features several times a packet, which in a virtual machine doubles the time.
private final class OpusDecoder: PacketDecoder {
    /// 120 ms at 48 kHz.
    private static let longestPacket = 5760

    private let handle: OpaquePointer
    private let isMultistream: Bool
    private let channelCount: Int
    private let gain: Float
    private let buffer: BlockBuffer<Float>

    init?(_ codec: OpusCodec) {
        let head = codec.head
        let rate = Int32(codec.format.sampleRate)
        channelCount = codec.format.channelCount
        isMultistream = head[18] != 0
        let handle =
            isMultistream
            ? opus_multistream_decoder_create(
                rate, Int32(channelCount), Int32(head[19]), Int32(head[20]), Array(head[21...]), nil
            )
            : opus_decoder_create(rate, Int32(channelCount), nil)
        guard let handle else { return nil }
        self.handle = handle
        // The header gives it in 256ths of a decibel.
        let steps = Int16(truncatingIfNeeded: head.number(at: 16, width: 2, bigEndian: false))
        gain = powf(10, Float(steps) / (20 * 256))
        buffer = BlockBuffer(frames: Self.longestPacket, channelCount: channelCount)
    }

    deinit {
        isMultistream ? opus_multistream_decoder_destroy(handle) : opus_decoder_destroy(handle)
    }

    func decode(_ packet: UnsafeBufferPointer<UInt8>) -> Block? {
        guard let samples = buffer.samples.baseAddress else { return nil }
        let size = Int32(packet.count)
        let room = Int32(buffer.frames)
        let frames =
            isMultistream
            ? opus_multistream_decode_float(handle, packet.baseAddress, size, samples, room, 0)
            : opus_decode_float(handle, packet.baseAddress, size, samples, room, 0)
        guard frames > 0 else { return nil }
        let block = buffer.prefix(Int(frames) * channelCount)
        if gain != 1 { for index in block.indices { block[index] *= gain } }
        return block
    }
}
