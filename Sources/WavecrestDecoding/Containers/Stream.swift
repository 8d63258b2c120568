/// A part of a file that one decoder reads from start to end. Joined files have several.
struct Stream: Sendable {
    /// The decoder that suits a stream, with what it needs.
    enum Engine: Sendable {
        case sndfile(SndfileSource)
        case mpg123(MPEGIndex)
        case ogg(OggIndex)
        case ffmpeg
        /// There are headers and nothing to decode.
        case noSamples
    }

    var format: FileFormat
    /// Where it lies in the file.
    var bytes: Range<Int>
    var engine = Engine.ffmpeg
    /// What is wrong with it, as far as the container shows without decoding.
    var faults: Faults = []
    var seekPoints: SeekPoints?
    /// A guess at its length, to show progress where FFmpeg has none.
    var likelySeconds: Double?
    /// The length that the header of an MP3 or FLAC states, which may be wrong.
    var statedSeconds: Double?
    /// Where the next unit would begin, in a stream that ends inside one, such as an MP4's sound.
    var nextUnit: Int?
    /// Whether its size may include pictures, and so says nothing of the sound's bit rate.
    var mayHoldVideo = false

    /// What an MP4's `moov` box says.
    var movie: MP4Movie?
    /// Whether it is an MP4 in which no `moov` box was found.
    var lacksMovie = false

    /// The tags of FLAC and Ogg.
    var comments: VorbisComments?
    /// Where a WAV or AIFF keeps an ID3 tag, in the file.
    var id3Offset: Int?
    /// A WAV or one of its kin with its tags and cue points, which its decoder is not shown.
    var pcmTags: Splice?

    /// A live stream comes from a pipe, and so lies nowhere in a file.
    var isLive: Bool { bytes.isEmpty }
}

/// What libsndfile is given of a stream.
struct SndfileSource: Sendable {
    var splice: Splice
    var layout: StatedLayout?
    /// The length, where the library would find a greater one.
    var mostFrames = Int.max
    /// Where the samples lie in a file so large that its header cannot count them.
    var oversizedData: Range<Int>?
    /// The first frame of FLAC's last block. If decoding fails there, the file is cut, not damaged.
    var lastBlockStart: Int?
    var allowsSeeking = true
}
