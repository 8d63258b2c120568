import WavecrestCLibav

/// A decoder in libavcodec. Send it a packet, then receive blocks until there are none.
final class LibavCodec {
    private let raw: OpaquePointer
    private var buffer = BlockBuffer<Float>(frames: 0, channelCount: 1)
    private var channelCount = 0

    /// For the track that `demuxer` has selected. Nil if the library cannot decode it.
    init?(for demuxer: LibavDemuxer) {
        guard let raw = wavecrest_codec_open(demuxer.raw) else { return nil }
        self.raw = raw
    }

    /// For the Vorbis stream that has these three header packets.
    init?(vorbisHeaders headers: [[UInt8]]) {
        let sizes = headers.dropLast().flatMap {
            [UInt8](repeating: 255, count: $0.count / 255) + [UInt8($0.count % 255)]
        }
        let laced = [2] + sizes + headers.joined()
        guard let raw = wavecrest_codec_open_vorbis(laced, Int32(laced.count)) else { return nil }
        self.raw = raw
    }

    deinit { wavecrest_codec_close(raw) }

    /// Whether it decodes AAC-LC or HE-AAC. This is known once it has given a block.
    var isPlainAAC: Bool { wavecrest_codec_is_plain_aac(raw) }

    /// The loudspeakers of the last block's channels. Nil if the file does not say.
    var layout: [Speaker]? {
        let bits = (0..<channelCount).map { Int(wavecrest_codec_speaker(raw, Int32($0))) }
        return bits.allSatisfy { $0 < 0 } ? nil : bits.map { Speaker(rawValue: $0) ?? .other }
    }

    /// Whether a packet was damaged since the last call.
    func takeDamage() -> Bool { wavecrest_codec_take_damage(raw) }

    func sendCurrentPacket(of demuxer: LibavDemuxer) {
        wavecrest_codec_send_current(raw, demuxer.raw)
    }

    func send(_ packet: wavecrest_packet) {
        withUnsafePointer(to: packet) { wavecrest_codec_send(raw, $0) }
    }

    /// Says that no packet follows, so that the decoder gives up what it still holds.
    func sendEnd() { wavecrest_codec_send(raw, nil) }

    /// The next block and its timestamp in ticks. Nil when another packet is needed.
    func receive() -> (samples: Block, format: StreamFormat, ticks: Int64)? {
        var frame = wavecrest_frame()
        while wavecrest_codec_receive(raw, &frame) {
            let format = StreamFormat(
                sampleRate: Int(frame.sample_rate), channelCount: Int(frame.channel_count))
            guard format.isPossible, frame.frame_count > 0 else { continue }
            channelCount = format.channelCount
            let count = Int(frame.frame_count) * channelCount
            if buffer.samples.count < count { buffer = BlockBuffer(frames: count, channelCount: 1) }
            wavecrest_codec_copy_samples(raw, buffer.samples.baseAddress)
            return (buffer.prefix(count), format, frame.time)
        }
        return nil
    }
}
