/// Decodes one sound track with FFmpeg, to blocks that still have the container's timestamps.
///
/// `LibavTrackReader` uses FFmpeg's libraries and `FFmpegTrackReader` its program. `TrackDecoder`
/// then treats the blocks of both alike.
protocol TrackReader: AnyObject {
    var contents: ContainerContents { get }
    /// Which sound track this is, from 1.
    var number: Int { get }
    /// The loudspeaker of each channel of the last block. Nil if the file does not say.
    var layout: [Speaker]? { get }
    var faults: Faults { get }

    /// The next block, or nil at the end.
    func read() throws -> TimedBlock?

    /// Goes to `frame` or somewhat before it, and gives the timeline as it is there. Nil if the
    /// reader has stayed where it was.
    func seek(toward frame: Int, from timeline: Timeline) throws -> Timeline?
}

struct TimedBlock {
    let samples: Block
    let format: StreamFormat
    /// The time of its first frame, in seconds on the file's clock.
    let time: Double?

    var frames: Int { samples.count / format.channelCount }
}

extension Stream {
    /// An empty timeline for a sound track of this stream.
    func timeline(ofTrack number: Int, in contents: ContainerContents) -> Timeline {
        Timeline(
            format.timelineRules, start: contents.hasOneTrack ? nil : contents.start,
            end: mp4Track(number)?.soundEnd)
    }

    func mp4Track(_ number: Int) -> MP4Movie.SoundTrack? {
        movie?.soundTracks.dropFirst(number - 1).first
    }
}
