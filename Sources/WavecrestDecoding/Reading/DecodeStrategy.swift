import WavecrestWaveform

/// The way in which a file is decoded.
///
/// It starts as the fastest way, in parallel segments. Each `Restart` makes it a slower and safer
/// one: in order, then with FFmpeg, or with more channels.
struct DecodeStrategy {
    /// What decoding a file gave.
    struct Outcome<Sink> {
        let sinks: [Sink]
        let info: AudioInfo
        /// What the first stream's decoder knows of the file's tags and encoding.
        let metadata: Metadata
        /// The length that the container states, where the decoder has read it.
        let statedSeconds: Double?
        let hasVideo: Bool
    }

    /// What a first decode covers, where the file can seek.
    enum Coverage {
        /// Every frame, to learn the file's length and faults.
        case everything
        /// Only the frames that a sink wants. Other decodes have covered the rest, or will.
        case wantedOnly
    }

    let streams: [Stream]
    var coverage = Coverage.everything
    /// Gives one more sink for each segment, or for AAC each that begins on the `Grid`. Their ranges
    /// follow one another with no overlap.
    var extraSinks: ((AudioShape, [Range<Int>]) -> [any SampleSink])?
    private var factory: DecoderFactory
    /// What an earlier decode found, if there was one.
    private let known: AudioInfo?
    private let context: DecodeContext

    init(streams: [Stream], input: DecodeInput, known: AudioInfo?, context: DecodeContext) {
        self.streams = streams
        self.known = known
        self.context = context
        factory = DecoderFactory(input: input, ffmpeg: context.ffmpeg)
        factory.keepAlive = context.meter.keepAlive
        factory.maySeek = streams.count == 1 && (known?.access ?? .seeking) == .seeking
        factory.prefersFFmpeg = input.prefersFFmpeg || known?.access == .rescuedByFFmpeg
        if let known, known.warnings.contains(AudioWarning(code: .formatChanged)) {
            factory.channelCount = known.channelCount
        }
    }

    /// Audio that has been decoded before has passed the limits then.
    private var limits: DecodeLimits { known == nil ? context.limits : .none }

    /// Decodes what `plan` asks for, in safer ways until one works.
    func runAdapting<Sink>(_ plan: (AudioShape) throws -> [SinkRange<Sink>]) throws -> Outcome<Sink>
    {
        var strategy = self
        while true {
            do {
                let outcome = try strategy.run(plan)
                try factory.input.file.checkReads()
                return outcome
            } catch let restart as Restart {
                try factory.input.file.checkReads()
                try strategy.adapt(to: restart)
            }
        }
    }

    /// Throws if there is no safer way left.
    private mutating func adapt(to restart: Restart) throws(DecodeError) {
        switch restart {
        case .moreChannels(let count):
            guard factory.input.tracks.numbers.count <= 1 else { throw .tracksChangeChannels }
            guard known == nil, count > factory.channelCount else { throw .unreadable }
            try limits.check(channelCount: count)
            factory.channelCount = count
        case .needsFFmpegProgram:
            factory.prefersFFmpegProgram = true
        case .stoppedEarly where !factory.maySeek:
            factory.prefersFFmpeg = true
        case .stoppedEarly, .seekingFailed:
            break
        }
        factory.maySeek = false
    }

    /// Decodes what `plan` asks for. Throws a `Restart` if another way may do better.
    func run<Sink>(_ plan: (AudioShape) throws -> [SinkRange<Sink>]) throws -> Outcome<Sink> {
        let first = try StreamSequence(streams, factory: factory)
        let details = first.decoder.details
        let shape = try shape(of: first.decoder)
        let wanted = try plan(shape)
        let segments = segments(for: wanted, in: shape)
        addExtraSinks(to: segments, in: shape)

        let length = shape.frames ?? guessLength(first.decoder)
        context.meter.begin(
            work: segments.reduce(0) { $0 + $1.frames.clamped(to: 0..<length).count },
            length: length)
        var parallel = ParallelSegments(segments)
        if known == nil, shape.isRepeatable { parallel.checkSeams() }
        try parallel.run(threads: context.threads, first: first) {
            try StreamSequence(streams, factory: factory)
        }
        return Outcome(
            sinks: wanted.map(\.sink), info: try known ?? info(from: segments, in: shape, details),
            metadata: first.metadata, statedSeconds: details.statedSeconds,
            hasVideo: details.hasVideo)
    }

    /// See `AudioSource.statedInfo`.
    func statedInfo(usingFFmpeg: Bool = false) throws -> AudioInfo? {
        guard factory.maySeek, streams[0].faults.isEmpty,
            let decoder = try factory.openWithoutFFmpeg(streams[0])
                ?? (usingFFmpeg ? factory.openWithLibav(streams[0]) : nil)
        else { return nil }
        let shape = try shape(of: decoder)
        return shape.frames.map { info(in: shape, frames: $0, faults: [], decoder.details) }
    }

    private func shape(of decoder: any StreamDecoder) throws -> AudioShape {
        let rate = decoder.format.sampleRate
        let count = known?.channelCount ?? max(factory.channelCount, decoder.layout.count)
        try limits.check(channelCount: count)
        var seekableFrames: Int?
        switch decoder.length {
        case .guessed: break
        // The table of an MP4 that is arriving lists packets that may never come.
        case .stated where factory.input.arrived != nil: break
        case .stated(let frames): try limits.check(frames: frames, sampleRate: rate)
        case .seekable(let frames):
            try limits.check(frames: frames, sampleRate: rate)
            if factory.maySeek, frames > 0 { seekableFrames = frames }
        }
        return AudioShape(
            sampleRate: known?.sampleRate ?? rate,
            layout: decoder.layout.count == count ? decoder.layout : Speaker.usualLayout(count),
            frames: known?.frames ?? seekableFrames, canSeek: seekableFrames != nil,
            isRepeatable: decoder.isRepeatable, fullScale: decoder.details.fullScale)
    }

    /// Assumes that all streams have as many frames to the byte as the first.
    private func guessLength(_ decoder: any StreamDecoder) -> Int {
        let bytes = streams.reduce(0) { $0 + $1.bytes.count }
        let scale = Double(bytes) / Double(max(streams[0].bytes.count, 1))
        return Int(min(Double(decoder.length.frames) * scale, Double(AudioInfo.mostFrames)))
    }

    private func segments<Sink>(for wanted: [SinkRange<Sink>], in shape: AudioShape) -> [Segment] {
        let format = StreamFormat(sampleRate: shape.sampleRate, channelCount: shape.channelCount)
        let cuts = shape.isRepeatable ? [] : Grid.cuts(of: shape)
        func segment(_ frames: Range<Int>, feeding wanted: [SinkRange<Sink>]) -> Segment {
            let segment = Segment(frames, format: format, limits: limits, meter: context.meter)
            if cuts.contains(frames.lowerBound), !wanted.contains(where: \.needsOneDecoder) {
                segment.restarts = cuts
            }
            for range in wanted { segment.add(range.sink, for: range.frames) }
            return segment
        }
        guard shape.canSeek else {
            guard let known else { return [segment(AudioShape.everything, feeding: wanted)] }
            // The ffmpeg program can skip ahead in some files, though not decode them in parallel.
            let maySkip = streams.count == 1 && streams[0].format == .m4a && known.warnings.isEmpty
            let start = maySkip ? max(0, wanted.map(\.frames.lowerBound).min() ?? 0) : 0
            return [segment(start..<start, feeding: wanted)]
        }

        let ranges = wanted.map { $0.frames.clamped(to: AudioShape.everything) }
        let segments = zip(ranges, wanted).map { segment($0, feeding: [$1]) }
        guard known == nil else { return segments }
        // Where frames are left out, an empty segment after the wanted ones gives them a seam.
        if coverage == .wantedOnly {
            let ends = Set(ranges.map(\.upperBound)).subtracting(ranges.map(\.lowerBound))
            let inside = ends.filter { $0 + ParallelSegments.seamFrames < shape.frames ?? 0 }
            return segments + inside.map { segment($0..<$0, feeding: []) }
        }
        var unwanted: [Range<Int>] = []
        var covered = 0
        let end = AudioShape.everything.upperBound
        for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) + [end..<end] {
            if range.lowerBound > covered { unwanted += shape.split(covered..<range.lowerBound) }
            covered = max(covered, range.upperBound)
        }
        return segments + unwanted.map { segment($0, feeding: []) }
    }

    private func addExtraSinks(to segments: [Segment], in shape: AudioShape) {
        guard let extraSinks else { return }
        let grid = Grid.cuts(of: shape)
        let sorted = segments.filter { shape.isRepeatable || grid.contains($0.frames.lowerBound) }
            .sorted { $0.frames.lowerBound < $1.frames.lowerBound }
        let cuts = sorted.map(\.frames.lowerBound) + [AudioShape.everything.upperBound]
        let ranges = zip(cuts, cuts.dropFirst()).map { $0..<$1 }
        for (index, sink) in extraSinks(shape, ranges).enumerated() {
            sorted[index].add(sink, for: ranges[index])
        }
    }

    private func info(from segments: [Segment], in shape: AudioShape, _ details: StreamDetails)
        throws -> AudioInfo
    {
        let frames = segments.reduce(0) { max($0, $1.position) }
        var faults = segments.reduce(Faults()) { $0.union($1.faults) }
        if factory.channelCount > 0 { faults.insert(.formatChanged) }
        guard frames > 0 else {
            throw faults.contains(.decodeErrors) ? streams[0].failure : .noFrames
        }
        // Only a cut through the last block explains fewer frames than were stated.
        let reachesEnd = segments.contains { $0.frames.upperBound >= shape.frames ?? 0 }
        if let stated = shape.frames, frames != stated, reachesEnd, !faults.contains(.truncated) {
            throw Restart.seekingFailed
        }
        return info(in: shape, frames: frames, faults: faults, details)
    }

    private func info(in shape: AudioShape, frames: Int, faults: Faults, _ details: StreamDetails)
        -> AudioInfo
    {
        var info = AudioInfo(
            sampleRate: shape.sampleRate, channelCount: shape.channelCount, frames: frames,
            format: streams[0].format.rawValue, mediaType: streams[0].format.mediaType,
            warnings: AudioWarning.Code.allCases.filter(faults.contains).map(AudioWarning.init),
            access: factory.prefersFFmpeg ? .rescuedByFFmpeg : shape.canSeek ? .seeking : .fromStart
        )
        info.startTime = details.startTime
        info.tracks = details.tracks
        info.tracksRead = details.tracksRead
        // A job that uses seek points plans before it opens a decoder, so it cannot learn a layout
        // of more than two channels, or an unusual full scale.
        if info.access == .seeking, faults.isEmpty, shape.channelCount <= 2,
            shape.fullScale == .usual,
            factory.input.arrived == nil
        {
            info.seekPoints = streams[0].seekPoints
        }
        return info
    }
}
