import WavecrestWaveform

/// A file that a job reads, and which of its tracks.
struct DecodeInput {
    let file: InputFile
    var tracks = TrackSelection.default
    /// Its place among the job's inputs, by which a worker names it to the server.
    var number = 0
    /// Whether PCM and FLAC are cut to 16 bits, as audiowaveform cuts them.
    var isSixteenBit = false
    /// Whether FFmpeg decodes it even where another library could.
    var prefersFFmpeg = false
    /// While the file is still arriving: how many bytes from its start are there.
    var arrived: Int?
}

/// What all the inputs of one job share.
struct DecodeContext {
    var limits = DecodeLimits()
    var threads = 1
    var meter = ProgressMeter { _ in }
    let ffmpeg: any FFmpegAccess
}

/// The inputs of a running job, by name.
package struct AudioSources {
    private let sources: [InputName: AudioSource]

    init(_ sources: [InputName: AudioSource]) { self.sources = sources }

    /// The only input of most jobs.
    package var audio: AudioSource { get throws(DecodeError) { try self[.audio] } }

    package subscript(name: InputName) -> AudioSource {
        get throws(DecodeError) {
            guard let source = sources[name] else { throw .unreadable }
            return source
        }
    }
}

/// One input of a job, as audio of one rate and one channel count.
package final class AudioSource {
    let input: DecodeInput
    let context: DecodeContext
    /// Makes the next `read` also set `summarized`. See `SummarizingJob`.
    var summarizesNextRead = false
    var summarized: SummarizedAudio?

    init(_ input: DecodeInput, context: DecodeContext) {
        self.input = input
        self.context = context
    }

    /// The same input, with PCM and FLAC cut to 16 bits.
    var inSixteenBits: AudioSource {
        var input = input
        input.isSixteenBit = true
        return AudioSource(input, context: context)
    }

    /// The same input, decoded by FFmpeg.
    var throughFFmpeg: AudioSource {
        var input = input
        input.prefersFFmpeg = true
        return AudioSource(input, context: context)
    }

    /// What the header says, for a WAV or one of its kin in which decoding found no frames.
    var formatOfEmptyPCM: StreamFormat? {
        guard let info = SndfileHandle(Splice(0..<input.file.size), of: input.file)?.info else {
            return nil
        }
        return StreamFormat(sampleRate: Int(info.samplerate), channelCount: Int(info.channels))
    }

    /// Decodes the file, and gives each sink that `plan` makes the frames of its range, in order.
    ///
    /// Ranges may overlap, and may reach past the end. They are decoded in parallel where the format
    /// can seek. If decoding has to start again, `plan` is called again for new sinks.
    ///
    /// - Parameter known: What an earlier decode found. Without it, the whole file is decoded.
    func read<Sink: SampleSink>(
        known: AudioInfo? = nil, plan: (AudioShape) throws -> [SinkRange<Sink>]
    ) throws -> (sinks: [Sink], info: AudioInfo) {
        if summarizesNextRead {
            summarizesNextRead = false
            return try readSummarizing(expecting: known, plan: plan)
        }
        if let known, let sinks = try readFromSeekPoints(of: known, plan: plan) {
            return (sinks, known)
        }
        let outcome = try fastestStrategy(known: known).runAdapting(plan)
        return (outcome.sinks, outcome.info)
    }

    /// As `read`, for a file that is not yet known, and also reads its tags and chapters.
    func readWithMetadata<Sink: SampleSink>(plan: (AudioShape) throws -> [SinkRange<Sink>]) throws
        -> (sinks: [Sink], info: AudioInfo, metadata: Metadata)
    {
        let strategy = try fastestStrategy(known: nil)
        return try addingMetadata(to: strategy.runAdapting(plan), of: strategy)
    }

    func addingMetadata<Sink>(to outcome: DecodeStrategy.Outcome<Sink>, of strategy: DecodeStrategy)
        -> (sinks: [Sink], info: AudioInfo, metadata: Metadata)
    {
        let metadata = Metadata(
            of: strategy.streams[0], decoded: outcome.metadata, hasVideo: outcome.hasVideo,
            info: outcome.info, in: scanner)
        return (outcome.sinks, outcome.info, metadata)
    }

    /// Decodes the whole file only to learn its length, format and faults.
    package func info() throws -> AudioInfo {
        try read { _ -> [SinkRange<SummarySegment>] in [] }.info
    }

    /// What decoding would find, going by the container alone. Nil unless the file is one intact
    /// stream that can seek. Damage that only decoding reveals is missed.
    func statedInfo() throws -> AudioInfo? {
        try fastestStrategy(known: nil).statedInfo()
    }

    /// The file's streams, as the survey finds them without decoding.
    func streams() throws -> [Stream] { try Survey.streams(in: scanner) }

    /// Call it before making a `Soxr` or decoding a JPEG.
    func loadOtherLibraries() throws { try context.ffmpeg.loadOtherLibraries() }

    var scanner: FileScanner { FileScanner(input.file, keepAlive: context.meter.keepAlive) }

    func fastestStrategy(known: AudioInfo?) throws -> DecodeStrategy {
        let streams = try Survey.streams(
            in: scanner, verifiedFrames: known?.access == .seeking ? known?.frames : nil)
        return DecodeStrategy(streams: streams, input: input, known: known, context: context)
    }

    /// Decodes with no survey of the whole file. Nil if that is not possible after all.
    private func readFromSeekPoints<Sink>(
        of known: AudioInfo, plan: (AudioShape) throws -> [SinkRange<Sink>]
    ) throws -> [Sink]? {
        guard let seekPoints = known.seekPoints else { return nil }
        let wanted = try plan(
            AudioShape(
                sampleRate: known.sampleRate, layout: Speaker.usualLayout(known.channelCount),
                frames: known.frames, canSeek: true))
        let edges = wanted.map { $0.frames.clamped(to: 0..<known.frames) }.flatMap {
            [$0.lowerBound, $0.upperBound]
        }
        guard let first = edges.min(), let last = edges.max(),
            let stream = seekPoints.stream(around: first..<last, of: known, in: scanner)
        else { return nil }
        do {
            let strategy = DecodeStrategy(
                streams: [stream], input: input, known: known, context: context)
            let sinks = try strategy.run { _ in wanted }.sinks
            try input.file.checkReads()
            return sinks
        } catch is Restart {
            return nil
        }
    }
}
