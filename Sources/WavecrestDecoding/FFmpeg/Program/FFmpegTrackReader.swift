/// Reads one track with the ffmpeg program, where FFmpeg's libraries cannot be used.
final class FFmpegTrackReader: TrackReader {
    /// A block longer than this, in frames, is handed on in parts.
    private static let longestBlock = 1 << 18

    private(set) var contents = ContainerContents()
    private(set) var layout: [Speaker]?

    private let stream: Stream
    private let ffmpeg: any FFmpegAccess
    private var request: FFmpegRequest
    private var run: FFmpegRun
    private var format = StreamFormat(sampleRate: 0, channelCount: 0)
    /// The frames of the current block that are not yet handed on.
    private var framesLeft = 0
    private var hasSamples = false
    private var hasFailed = false
    private var hasFinished = false

    var number: Int { request.track }
    var faults: Faults { run.log.faults.union(hasFailed ? [.decodeErrors] : []) }

    /// With no `track`, reads the default one. `request` says which file, and how many channels.
    init(_ stream: Stream, track: Int?, request: FFmpegRequest, ffmpeg: any FFmpegAccess) throws {
        self.stream = stream
        self.ffmpeg = ffmpeg
        self.request = request
        // The default track is nearly always the first, so that one is tried straight away.
        self.request.track = track ?? 1
        run = try FFmpegRun(self.request, ffmpeg: ffmpeg)
        try readHeader()
        contents = run.log.contents
        if track == nil, contents.defaultTrack != 1 {
            self.request.track = contents.defaultTrack
            try restart()
        }
        guard format.isPossible else {
            if run.log.hasListedContents { try contents.requireTrack(number) }
            throw stream.failure
        }
        try contents.requireTrack(number)
    }

    func read() throws -> TimedBlock? {
        var time: Double?
        if framesLeft <= 0 {
            let timing = try run.takeTiming()
            time = timing?.time.map { Double($0) / Double(format.sampleRate) }
            framesLeft = max(1, timing?.frames ?? 4096)
        }
        let frameSize = 4 * format.channelCount
        let bytes = try run.takeOutput(min(framesLeft, Self.longestBlock) * frameSize)
        let frames = bytes.count / frameSize
        if frames == 0 { try finish() }
        if run.log.mostChannels > format.channelCount {
            throw Restart.moreChannels(run.log.mostChannels)
        }
        guard frames > 0 else { return nil }
        framesLeft -= frames
        hasSamples = true
        let whole = UnsafeMutableRawBufferPointer(rebasing: bytes.prefix(frames * frameSize))
        return TimedBlock(
            samples: whole.assumingMemoryBound(to: Float.self), format: format, time: time)
    }

    /// Starts the program again near `frame`, a second early for the codec to settle, if that saves
    /// time. It is exact only in an M4A whose timestamps count its frames.
    func seek(toward frame: Int, from timeline: Timeline) throws -> Timeline? {
        let second = frame / format.sampleRate - 1
        guard second >= 20, contents.hasOneTrack, stream.mp4Track(1)?.hasEvenTimes == true else {
            return nil
        }
        request.startSecond = second
        try restart()
        guard format.isPossible else { throw stream.failure }
        var resumed = timeline
        resumed.skip(to: second * format.sampleRate, sampleRate: format.sampleRate)
        return resumed
    }

    private func restart() throws {
        run = try FFmpegRun(request, ffmpeg: ffmpeg)
        framesLeft = 0
        hasFailed = false
        hasFinished = false
        try readHeader()
    }

    private func finish() throws {
        guard !hasFinished else { return }
        hasFinished = true
        hasFailed = try !run.finish(gaveSamples: hasSamples)
    }

    /// Reads the chunks of the WAV output up to its samples. If there is none, the run is finished.
    private func readHeader() throws {
        func take(_ count: Int) throws -> [UInt8] { Array(try run.takeOutput(min(count, 1 << 16))) }
        format = StreamFormat(sampleRate: 0, channelCount: 0)
        _ = try take(12)
        while case let chunk = try take(8), chunk.count == 8, !chunk.has("data") {
            let body = try take((chunk.number(at: 4, width: 4, bigEndian: false) + 1) & ~1)
            guard chunk.has("fmt ") else { continue }
            let count = body.number(at: 2, width: 2, bigEndian: false)
            let mask = body.number(at: 20, width: 4, bigEndian: false)
            format = StreamFormat(
                sampleRate: body.number(at: 4, width: 4, bigEndian: false), channelCount: count)
            layout = mask == 0 ? nil : Speaker.layout(count, mask: mask)
        }
        if format.isPossible { try run.readListing() } else { try finish() }
    }
}
