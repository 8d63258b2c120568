/// The codec of an Ogg stream, Opus or Vorbis, as its header packets describe it.
///
/// Its times are in *ticks*, the unit of the stream's granule positions.
protocol OggCodec: Sendable {
    var format: StreamFormat { get }
    var layout: [Speaker] { get }
    var ticksPerSecond: Int { get }
    /// The ticks that the encoder put before the audio.
    var delay: Int { get }
    /// How many ticks a decoder that starts midway needs before its output is right.
    var settlingTicks: Int { get }
    /// Whether a decoder gives no samples for the first packet that it is given.
    var dropsFirstPacket: Bool { get }

    /// The ticks that decoding the next packet will give, or nil if it is malformed. Call it for
    /// each packet in turn, since a packet may depend on the one before.
    mutating func measure(_ packet: UnsafeBufferPointer<UInt8>) -> Int?
    func makeDecoder() -> (any PacketDecoder)?
}

extension OggCodec {
    var ticksPerFrame: Int { ticksPerSecond / format.sampleRate }
}

protocol PacketDecoder: AnyObject {
    /// The samples of one packet, which may be none. Nil if the packet is damaged.
    func decode(_ packet: UnsafeBufferPointer<UInt8>) -> Block?
}
