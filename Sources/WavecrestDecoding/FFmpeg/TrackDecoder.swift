/// Decodes one sound track of a stream with FFmpeg, and places it on the file's timeline.
final class TrackDecoder: StreamDecoder {
    private(set) var format: StreamFormat
    let layout: [Speaker]

    private let stream: Stream
    private let reader: any TrackReader
    /// The exact length, if the reader can go to any frame.
    private let seekableFrames: Int?
    private var timeline: Timeline
    private var silence = Silence()
    /// The block that comes after that silence.
    private var pending: Block?

    /// Decodes the first block, since only that shows the track's real format.
    init(_ reader: any TrackReader, of stream: Stream, seekableFrames: Int? = nil) throws {
        self.reader = reader
        self.stream = stream
        self.seekableFrames = seekableFrames
        timeline = stream.timeline(ofTrack: reader.number, in: reader.contents)
        guard let first = try reader.read() else {
            throw reader.faults.isEmpty ? DecodeError.noFrames : stream.failure
        }
        format = first.format
        // Opus names its loudspeakers wherever it has an order (RFC 7845, 5.1.1).
        let isOpus = reader.contents.soundTracks[reader.number - 1].codec == "opus"
        let unstated = isOpus ? Speaker.unorderedLayout : Speaker.usualLayout
        layout = reader.layout ?? unstated(format.channelCount)
        place(first)
        while pending == nil, let next = try reader.read() { place(next) }
    }

    var faults: Faults {
        var found = reader.faults
        if timeline.hasJumped { found.insert(.timestampsJump) }
        // The last packet before a cut is bound to be bad.
        if stream.faults.contains(.truncated) { found.remove(.decodeErrors) }
        return found
    }

    var length: StreamLength {
        if let seekableFrames { return .seekable(seekableFrames) }
        let usualBytesPerSecond = 16000.0
        let claimed = reader.contents.duration
        let seconds =
            claimed ?? stream.likelySeconds ?? Double(stream.bytes.count) / usualBytesPerSecond
        let frames = Int(min(seconds * Double(format.sampleRate), 0x1p50))
        // An M4A's length comes from its table of packets. Others' may be a guess, or a video's.
        let isTrusted =
            stream.format == .m4a && stream.faults.isEmpty && claimed != nil
            && reader.contents.hasOneTrack && timeline.startTime == 0
        return isTrusted ? .stated(frames) : .guessed(frames)
    }

    var details: StreamDetails {
        var details = reader.contents.details(ofTrack: reader.number, startTime: timeline.startTime)
        // FFmpeg counts this kind of delay as a late start, after it has removed it.
        if stream.movie?.statesDelayInTag == true {
            details = reader.contents.details(ofTrack: reader.number, startTime: 0)
        }
        if stream.movie?.isFragmented == false || [.webm, .matroska].contains(stream.format) {
            details.statedSeconds = reader.contents.duration
        }
        return details
    }

    /// AAC fills some bands with noise, which depends on where the decoder started.
    var isRepeatable: Bool { reader.contents.soundTracks[reader.number - 1].codec != "aac" }

    func seek(toward frame: Int) throws -> Int {
        guard let resumed = try reader.seek(toward: frame, from: timeline) else { return 0 }
        timeline = resumed
        silence = Silence()
        pending = nil
        return timeline.position
    }

    func read() throws -> Decoded? {
        while true {
            if let block = silence.next(channelCount: format.channelCount) { return .floats(block) }
            if let block = pending.take() { return .floats(block) }
            guard let next = try reader.read() else { return nil }
            place(next)
        }
    }

    private func place(_ block: TimedBlock) {
        format = block.format
        let placement = timeline.place(
            frames: block.frames, sampleRate: format.sampleRate, at: block.time)
        silence.frames = placement.silence
        pending = block.samples.keeping(placement.kept, of: 0..<block.frames)
    }
}

extension Stream {
    /// Why FFmpeg got no samples from this stream.
    var failure: DecodeError { lacksMovie ? .unfinishedRecording : .damaged(format) }
}
