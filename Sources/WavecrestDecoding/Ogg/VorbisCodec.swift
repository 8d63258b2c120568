import WavecrestCLibav
private import WavecrestCVorbis

/// A Vorbis stream in Ogg, decoded with libvorbis, or with libavcodec, which takes half the time.
struct VorbisCodec: OggCodec {
    let format: StreamFormat
    let dropsFirstPacket = true
    let delay = 0
    let settlingTicks = 0
    /// The identification, the comments and the setup. The comments are blanked, so that a broken
    /// tag cannot fail the audio.
    fileprivate let headers: [[UInt8]]
    /// A packet's block size, by its first byte. Negative for a packet that is not audio.
    private let blockSizes: [Int]
    private var lastBlockSize = 0

    var layout: [Speaker] { Speaker.vorbisLayout(format.channelCount) }
    var ticksPerSecond: Int { format.sampleRate }

    /// Nil if libvorbis refuses the headers.
    init?(identification: [UInt8], setup: [UInt8]) {
        let noComments = [UInt8](latin1: "\u{3}vorbis\0\0\0\0\0\0\0\0\u{1}")
        headers = [identification, noComments, setup]
        guard let settings = VorbisSettings(headers), settings.format.isPossible else { return nil }
        format = settings.format
        blockSizes = (0...255).map { settings.blockSize(ofPacketStartingWith: $0) }
    }

    /// Each block overlaps the one before by half, so the first packet gives no samples.
    mutating func measure(_ packet: UnsafeBufferPointer<UInt8>) -> Int? {
        guard let size = packet.first.map({ blockSizes[Int($0)] }), size > 0 else { return nil }
        defer { lastBlockSize = size }
        return lastBlockSize == 0 ? 0 : (lastBlockSize + size) / 4
    }

    func makeDecoder() -> (any PacketDecoder)? {
        VorbisSettings(headers).flatMap(VorbisDecoder.init)
    }

    /// FFmpeg's libraries must be loaded.
    func makeLibavDecoder() -> (any PacketDecoder)? {
        LibavCodec(vorbisHeaders: headers).map(LibavVorbisDecoder.init)
    }
}

/// libvorbis's reading of a stream's headers.
private final class VorbisSettings {
    let info = UnsafeMutablePointer<vorbis_info>.allocate(capacity: 1)

    var format: StreamFormat {
        StreamFormat(sampleRate: info.pointee.rate, channelCount: Int(info.pointee.channels))
    }

    init?(_ headers: [[UInt8]]) {
        vorbis_info_init(info)
        var comments = vorbis_comment()
        vorbis_comment_init(&comments)
        defer { vorbis_comment_clear(&comments) }
        for (number, header) in headers.enumerated() {
            let status = header.withUnsafeBufferPointer { bytes in
                var packet = ogg_packet(bytes, number: number)
                return vorbis_synthesis_headerin(info, &comments, &packet)
            }
            guard status == 0 else { return nil }
        }
    }

    deinit {
        vorbis_info_clear(info)
        info.deallocate()
    }

    func blockSize(ofPacketStartingWith byte: UInt8) -> Int {
        [byte].withUnsafeBufferPointer { bytes in
            var packet = ogg_packet(bytes, number: 3)
            return vorbis_packet_blocksize(info, &packet)
        }
    }
}

private final class VorbisDecoder: PacketDecoder {
    /// Half of the largest block.
    private static let longestPacket = 4096

    private let settings: VorbisSettings
    private let state = UnsafeMutablePointer<vorbis_dsp_state>.allocate(capacity: 1)
    private let block = UnsafeMutablePointer<vorbis_block>.allocate(capacity: 1)
    private let buffer: BlockBuffer<Float>
    private var packetNumber = 3

    init?(_ settings: VorbisSettings) {
        self.settings = settings
        buffer = BlockBuffer(frames: Self.longestPacket, channelCount: settings.format.channelCount)
        block.initialize(to: vorbis_block())
        guard vorbis_synthesis_init(state, settings.info) == 0, vorbis_block_init(state, block) == 0
        else { return nil }
    }

    deinit {
        vorbis_block_clear(block)
        vorbis_dsp_clear(state)
        block.deallocate()
        state.deallocate()
    }

    func decode(_ bytes: UnsafeBufferPointer<UInt8>) -> Block? {
        var packet = ogg_packet(bytes, number: packetNumber)
        packetNumber += 1
        guard vorbis_synthesis(block, &packet) == 0, vorbis_synthesis_blockin(state, block) == 0
        else { return nil }
        var planes: UnsafeMutablePointer<UnsafeMutablePointer<Float>?>?
        let frames = min(Int(vorbis_synthesis_pcmout(state, &planes)), buffer.frames)
        let width = settings.format.channelCount
        let samples = buffer.prefix(frames * width)
        for channel in 0..<width {
            guard let plane = planes?[channel] else { continue }
            for frame in 0..<frames { samples[frame &* width &+ channel] = plane[frame] }
        }
        vorbis_synthesis_read(state, Int32(frames))
        return samples
    }
}

private final class LibavVorbisDecoder: PacketDecoder {
    private let codec: LibavCodec

    init(_ codec: LibavCodec) { self.codec = codec }

    func decode(_ bytes: UnsafeBufferPointer<UInt8>) -> Block? {
        var packet = wavecrest_packet()
        packet.bytes = bytes.baseAddress
        packet.size = Int32(bytes.count)
        packet.time = WAVECREST_NO_TIME
        codec.send(packet)
        let block = codec.receive()?.samples ?? Block(start: nil, count: 0)
        return codec.takeDamage() ? nil : block
    }
}

extension ogg_packet {
    /// A packet with no granule position, so that the library leaves all trimming to us.
    fileprivate init(_ bytes: UnsafeBufferPointer<UInt8>, number: Int) {
        self.init(
            packet: UnsafeMutablePointer(mutating: bytes.baseAddress), bytes: bytes.count,
            b_o_s: number == 0 ? 1 : 0, e_o_s: 0, granulepos: -1, packetno: ogg_int64_t(number))
    }
}
