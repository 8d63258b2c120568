/// Reads one track from its start to its end, with libavformat and libavcodec.
final class LibavTrackReader: TrackReader {
    private let demuxer: LibavDemuxer
    private let codec: LibavCodec
    private let leavesChangesToProgram: Bool
    private var firstFormat: StreamFormat?
    private var hasSentEnd = false
    private var isDamaged = false

    var contents: ContainerContents { demuxer.contents }
    var number: Int { demuxer.number }
    var layout: [Speaker]? { codec.layout }
    var faults: Faults { isDamaged || demuxer.isDamaged ? [.decodeErrors] : [] }

    /// Nil if the library has no decoder for the track.
    ///
    /// The ffmpeg program resamples in its own way where a track's format changes. With
    /// `leavesChangesToProgram` such a track is handed to it, so that the two ways agree.
    init?(_ demuxer: LibavDemuxer, leavesChangesToProgram: Bool) {
        guard let codec = LibavCodec(for: demuxer) else { return nil }
        self.demuxer = demuxer
        self.codec = codec
        self.leavesChangesToProgram = leavesChangesToProgram
    }

    func read() throws -> TimedBlock? {
        while true {
            let received = codec.receive()
            if codec.takeDamage() { isDamaged = true }
            if let (samples, format, ticks) = received {
                if format != firstFormat ?? format, leavesChangesToProgram {
                    throw Restart.needsFFmpegProgram
                }
                firstFormat = firstFormat ?? format
                let time = demuxer.seconds(ticks, sampleRate: format.sampleRate)
                return TimedBlock(samples: samples, format: format, time: time)
            }
            if hasSentEnd { return nil }
            if demuxer.next() != nil {
                codec.sendCurrentPacket(of: demuxer)
            } else {
                codec.sendEnd()
                hasSentEnd = true
            }
        }
    }

    func seek(toward frame: Int, from timeline: Timeline) -> Timeline? { nil }
}
