import WavecrestCLibav

/// Reads a track from any place, taking its packets straight from the file by a `PacketIndex`.
///
/// If anything is not as the index foresaw, it gives up with `Restart.seekingFailed`, and the track
/// is then read in order.
final class IndexedTrackReader: TrackReader {
    private static let longestRead = 1 << 16
    /// Packets further apart than this, as between a video's pictures, are read separately.
    private static let longestSkip = 4096

    let faults: Faults = []

    private let index: PacketIndex
    private let file: InputFile
    private var codec: LibavCodec
    /// The packet that is sent next.
    private var next = 0
    /// Follows the decoded blocks, to be compared with the index's checkpoints.
    private var timeline: Timeline
    private var window: [UInt8] = []
    private var windowStart = 0

    var contents: ContainerContents { index.demuxer.contents }
    var number: Int { index.demuxer.number }
    var layout: [Speaker]? { codec.layout }

    init(_ index: PacketIndex, of stream: Stream, in file: InputFile) throws {
        self.index = index
        self.file = file
        codec = try Self.openCodec(index)
        timeline = stream.timeline(ofTrack: index.demuxer.number, in: index.demuxer.contents)
    }

    func read() throws -> TimedBlock? {
        while true {
            let received = codec.receive()
            guard !codec.takeDamage() else { throw Restart.seekingFailed }
            if let (samples, format, ticks) = received {
                guard format == index.format else { throw Restart.seekingFailed }
                let time = index.demuxer.seconds(ticks, sampleRate: format.sampleRate)
                let block = TimedBlock(samples: samples, format: format, time: time)
                _ = timeline.place(frames: block.frames, sampleRate: format.sampleRate, at: time)
                return block
            }
            // This proves that the segment which starts here was given the right frame.
            if let expected = index.checkpoint(atPacket: next)?.timeline.position,
                expected != timeline.position
            {
                throw Restart.seekingFailed
            }
            guard next <= index.packets.count else { return nil }
            if next < index.packets.count { sendPacket() } else { codec.sendEnd() }
            next += 1
        }
    }

    func seek(toward frame: Int, from _: Timeline) throws -> Timeline? {
        guard let checkpoint = index.checkpoint(before: frame) else { return nil }
        codec = try Self.openCodec(index)
        next = index.firstPacket(toSettleBy: checkpoint)
        while next < checkpoint.packet {
            sendPacket()
            while codec.receive() != nil {}
            next += 1
        }
        // A decoder that joins midway may complain of what it has missed.
        _ = codec.takeDamage()
        timeline = checkpoint.timeline
        return timeline
    }

    private static func openCodec(_ index: PacketIndex) throws -> LibavCodec {
        guard let codec = LibavCodec(for: index.demuxer) else { throw Restart.seekingFailed }
        return codec
    }

    private func sendPacket() {
        var packet = index.packets[next]
        if packet.range.lowerBound < windowStart
            || packet.range.upperBound > windowStart + window.count
        {
            readWindow()
        }
        window.withUnsafeBufferPointer { bytes in
            packet.bytes = bytes.baseAddress?.advanced(by: packet.range.lowerBound - windowStart)
            codec.send(packet)
        }
    }

    /// Reads the next packet together with those that closely follow it.
    private func readWindow() {
        var range = index.packets[next].range
        for packet in index.packets[(next + 1)...] {
            let skip = packet.range.lowerBound - range.upperBound
            guard (0...Self.longestSkip).contains(skip), range.count < Self.longestRead else {
                break
            }
            range = range.lowerBound..<packet.range.upperBound
        }
        windowStart = range.lowerBound
        window = file.bytes(at: range.lowerBound, count: range.count)
    }
}

extension wavecrest_packet {
    fileprivate var range: Range<Int> { Int(offset)..<Int(offset) + Int(size) }
}
