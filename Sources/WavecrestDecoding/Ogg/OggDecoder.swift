/// Decodes an Opus or Vorbis stream packet by packet, with the gaps and the trimming of its index.
final class OggDecoder: StreamDecoder {
    let format: StreamFormat

    private let index: OggIndex
    private let cursor: SpliceCursor
    private let packets: OggPacketReader
    private let decoder: any PacketDecoder
    private let ticksPerFrame: Int
    /// The frames of the decoder's output that are sound.
    private let sound: Range<Int>
    /// The next frame of the decoder's output, with gaps counted.
    private var position = 0
    private var headersLeft: Int
    private var gaps: ArraySlice<OggIndex.Gap>
    private var silence = Silence()

    var layout: [Speaker] { index.codec.layout }
    var length: StreamLength { .seekable(sound.count) }
    var faults: Faults { [] }

    var details: StreamDetails {
        let bitRate = 8 * index.audioBytes * format.sampleRate / max(sound.count, 1)
        return StreamDetails(startTime: index.startTime, metadata: Metadata(bitRate: bitRate))
    }

    init(_ index: OggIndex, decoder: any PacketDecoder, of file: InputFile) {
        self.index = index
        self.decoder = decoder
        format = index.codec.format
        cursor = SpliceCursor(index.splice, of: file)
        packets = OggPacketReader(cursor)
        ticksPerFrame = index.codec.ticksPerFrame
        let first = index.sound.lowerBound / ticksPerFrame
        sound = first..<first + index.sound.count / ticksPerFrame
        headersLeft = index.headerCount
        gaps = index.gaps[...]
    }

    func seek(toward frame: Int) -> Int {
        let ticks = (sound.lowerBound + frame) * ticksPerFrame
        // Gaps give a decoder no time to settle, so they are not counted.
        var start = ticks - index.codec.settlingTicks
        for gap in gaps.reversed() where gap.position < ticks && gap.position + gap.ticks > start {
            start -= min(gap.ticks, ticks - gap.position)
        }
        guard let entry = index.entry(before: start) else { return 0 }
        cursor.hide(first: entry.offset)
        position = entry.position / ticksPerFrame
        headersLeft = 0
        gaps = gaps.drop { $0.position < entry.position }
        return max(0, position - sound.lowerBound)
    }

    /// If the packets do not decode as the index measured them, the stream is left to FFmpeg.
    func read() throws -> Decoded? {
        while let block = try nextBlock() {
            let start = position
            position += block.count / format.channelCount
            if let kept = block.keeping(sound, of: start..<position) { return .floats(kept) }
        }
        guard position >= sound.upperBound else { throw Restart.stoppedEarly }
        return nil
    }

    private func nextBlock() throws -> Block? {
        if let gap = gaps.first, gap.position <= position * ticksPerFrame, silence.frames == 0 {
            silence.frames = gap.ticks / ticksPerFrame
            gaps.removeFirst()
        }
        if let block = silence.next(channelCount: format.channelCount) { return block }
        while let packet = packets.next() {
            guard headersLeft == 0 else {
                headersLeft -= 1
                continue
            }
            if packet.isEmpty { continue }
            guard let block = decoder.decode(packet) else { throw Restart.stoppedEarly }
            return block
        }
        return nil
    }
}
