/// A part of a file that one decoder reads from start to end. Joined files have several.
struct Stream: Sendable {
    enum Engine: Sendable {
        case sndfile(SndfileSource)
        case mpg123(MPEGIndex)
        case opus(OpusIndex)
        case ffmpeg
        /// There are headers and no samples.
        case unneeded
    }

    var format: FileFormat
    /// Where it lies in the file.
    var bytes: Range<Int>
    var engine = Engine.ffmpeg
    /// What the container shows before any decoding.
    var faults: Faults = []
    /// For showing progress, where ffmpeg has no guess of its own.
    var likelySeconds: Double?
    /// Its timestamps count its samples, so that ffmpeg can seek to the very one.
    var hasEvenTimes = false
    /// Where the sound ends and the encoder's padding begins, if ffmpeg would decode that too.
    var soundSeconds: Double?
    var landmarks: Landmarks?
}

/// What libsndfile is given of a stream.
struct SndfileSource: Sendable {
    var splice: Splice
    /// The samples of a file that has more than its header can count.
    var oversizedData: Range<Int>?
    /// The first sample of the last block. A decode that ends there has met a cut, not damage.
    var lastBlockStart: Int?
    var allowsSeeking = true
}
