import WavecrestCLibav
private import WavecrestCOpus

/// Where each packet of an AAC or Opus track lies in the file, and where its sound falls.
///
/// It lets any number of decoders start anywhere, each at an exactly known frame. A timestamp alone
/// cannot give that, since it may be rounded. So the index works out each packet's length without
/// decoding it, and runs the track's `Timeline` ahead of time.
final class PacketIndex {
    /// A packet at which decoding can resume, and the timeline just before it.
    struct Checkpoint {
        let packet: Int
        let timeline: Timeline
    }

    static let checkpointSpacing = 16
    /// A smaller stream is decoded sooner than it is indexed and shared out.
    private static let smallestStream = 1 << 16
    /// The first packets are really decoded, since the encoder's delay shortens them.
    private static let leastDecodedPackets = 4

    /// It has the track's settings, from which each decoder is opened.
    let demuxer: LibavDemuxer
    /// Their offsets count from the start of the file, and they hold no bytes.
    private(set) var packets: [wavecrest_packet] = []
    /// Those of packets that are a multiple of `checkpointSpacing`, after the first few.
    private(set) var checkpoints: [Checkpoint] = []
    private(set) var format = StreamFormat(sampleRate: 0, channelCount: 0)
    private var timeline: Timeline
    /// The frames in an AAC packet. Opus packets each state their own.
    private var packetFrames = 0
    private let isOpus: Bool

    /// The length of the track, silence included.
    var frames: Int { timeline.position }

    /// How many frames a decoder needs before its output is right.
    var settlingFrames: Int {
        // HE-AAC has packets of 2048 frames, and repeats its settings about twice a second.
        isOpus ? format.sampleRate / 2 : packetFrames > 1024 ? 2 * format.sampleRate : 4096
    }

    static func mayIndex(_ stream: Stream) -> Bool {
        [.m4a, .mp4, .webm, .matroska, .aac].contains(stream.format) && stream.faults.isEmpty
            && stream.bytes.count >= smallestStream
    }

    static func mayIndex(trackOf demuxer: LibavDemuxer) -> Bool {
        ["aac", "opus"].contains(demuxer.contents.soundTracks[demuxer.number - 1].codec)
    }

    /// Reads `demuxer` to its end. Nil if the track is damaged, or unusual in any way.
    /// With `arrived`, it stops at the packets that lie beyond so many bytes.
    init?(_ demuxer: LibavDemuxer, of stream: Stream, in scanner: FileScanner, arrived: Int?) {
        self.demuxer = demuxer
        isOpus = demuxer.contents.soundTracks[demuxer.number - 1].codec == "opus"
        timeline = stream.timeline(ofTrack: demuxer.number, in: demuxer.contents)
        guard decodeFirstPackets(of: stream, in: scanner) else { return nil }

        // The table of an MP4 spares reading the file, which may be mostly video.
        let usesTable = !isOpus && stream.movie?.isFragmented == false
        while let packet = usesTable ? demuxer.tableEntry(packets.count) : demuxer.next() {
            if let arrived,
                stream.bytes.lowerBound + Int(packet.offset) + Int(packet.size) >= arrived
            {
                break
            }
            if packets.count % Self.checkpointSpacing == 0 {
                checkpoints.append(Checkpoint(packet: packets.count, timeline: timeline))
                scanner.keepAlive()
            }
            guard packet.skip_start == 0, let frames = frames(in: packet),
                add(packet, of: stream, in: scanner)
            else { return nil }
            place(frames: frames, at: packet.time)
        }
        guard !demuxer.isDamaged || arrived != nil, !timeline.hasJumped, frames > 0 else {
            return nil
        }
    }

    /// The last checkpoint at or before `frame`.
    func checkpoint(before frame: Int) -> Checkpoint? {
        checkpoints.last { $0.timeline.position <= frame }
    }

    /// The checkpoint at this packet, if it has one.
    func checkpoint(atPacket packet: Int) -> Checkpoint? {
        guard let first = checkpoints.first?.packet, packet >= first,
            packet % Self.checkpointSpacing == 0
        else { return nil }
        return checkpoints.dropFirst((packet - first) / Self.checkpointSpacing).first
    }

    /// The packet from which a decoder has settled by the time that it reaches `checkpoint`.
    func firstPacket(toSettleBy checkpoint: Checkpoint) -> Int {
        // Gaps count in a checkpoint's position, so the packets are counted instead.
        max(0, checkpoint.packet - settlingFrames / max(packetFrames, 1))
    }

    private func decodeFirstPackets(of stream: Stream, in scanner: FileScanner) -> Bool {
        guard let codec = LibavCodec(for: demuxer) else { return false }
        var blocks = 0
        while blocks < Self.leastDecodedPackets {
            guard let packet = demuxer.next(), add(packet, of: stream, in: scanner) else {
                return false
            }
            codec.sendCurrentPacket(of: demuxer)
            while let (samples, format, ticks) = codec.receive() {
                self.format = format
                packetFrames = samples.count / format.channelCount
                place(frames: packetFrames, at: ticks)
                blocks += 1
            }
        }
        return !codec.takeDamage() && (isOpus || codec.isPlainAAC)
    }

    /// How many frames the decoder will give for a packet. Nil if it is malformed.
    private func frames(in packet: wavecrest_packet) -> Int? {
        let whole =
            isOpus
            ? Int(opus_packet_get_nb_samples(packet.bytes, packet.size, 48000)) : packetFrames
        guard whole > 0, Int(packet.skip_end) <= whole else { return nil }
        return packet.is_discarded ? 0 : whole - Int(packet.skip_end)
    }

    private func place(frames: Int, at ticks: Int64) {
        guard frames > 0 else { return }
        let time = demuxer.seconds(ticks, sampleRate: format.sampleRate)
        _ = timeline.place(frames: frames, sampleRate: format.sampleRate, at: time)
    }

    /// False if the packet's bytes do not lie whole in the file.
    private func add(_ packet: wavecrest_packet, of stream: Stream, in scanner: FileScanner) -> Bool
    {
        guard !packet.changes_codec, (0..<Int64(stream.bytes.count)).contains(packet.offset) else {
            return false
        }
        var offset = stream.bytes.lowerBound + Int(packet.offset)
        if stream.format == .webm || stream.format == .matroska {
            // The offset is that of a block, which has a header and may hold several packets.
            let previousEnd = packets.last.map { Int($0.offset) + Int($0.size) } ?? 0
            let bytes = UnsafeBufferPointer(start: packet.bytes, count: Int(packet.size))
            let start = max(offset, previousEnd)
            guard let found = scanner.find(bytes, startingIn: start..<start + 1024) else {
                return false
            }
            offset = found
        }
        guard packet.size > 0, offset + Int(packet.size) <= stream.bytes.upperBound else {
            return false
        }
        var kept = packet
        kept.bytes = nil
        kept.offset = Int64(offset)
        packets.append(kept)
        return true
    }
}
