import WavecrestWaveform

/// One way to decode a file. The fastest is tried first, and each setback leads to a safer one.
struct Attempt {
    private let known: AudioInfo?
    private let streams: [Stream]
    private var opener: Chain.Opener
    private var maySeek: Bool
    private let limits: DecodeLimits
    private let threads: Int
    private let meter: ProgressMeter

    init(
        streams: [Stream], opener: Chain.Opener, known: AudioInfo?, limits: DecodeLimits,
        threads: Int, meter: ProgressMeter
    ) {
        (self.streams, self.opener, self.known) = (streams, opener, known)
        (self.limits, self.threads, self.meter) = (limits, threads, meter)
        maySeek = streams.count == 1 && (known?.route ?? .seeking) == .seeking
        self.opener.prefersFFmpeg = known?.route == .rescuedByFFmpeg
        if let known, known.warnings.contains(AudioWarning(code: .formatChanged)) {
            self.opener.channelCount = known.channelCount
        }
    }

    mutating func adapt(to setback: Setback) throws(DecodeError) {
        switch setback {
        case .moreChannels(let count):
            guard known == nil, count > opener.channelCount else { throw .unreadable }
            try limits.check(channelCount: count)
            opener.channelCount = count
        case .stoppedEarly where !maySeek:
            opener.prefersFFmpeg = true
        case .stoppedEarly, .seekingFailed:
            break
        }
        maySeek = false
    }

    /// Throws a `Setback` if another attempt may do better.
    func run<Sink>(_ plan: (AudioShape) throws -> [Part<Sink>]) throws -> ([Sink], AudioInfo) {
        let chain = try Chain(streams, opener: opener)
        let shape = try shape(of: chain.decoder)
        let parts = try plan(shape)
        let passes = passes(for: parts, in: shape)

        let length = shape.frames ?? guessLength(chain.decoder)
        meter.begin(
            work: passes.reduce(0) { $0 + $1.frames.clamped(to: 0..<length).count }, length: length)
        var segments = Segments(passes)
        if known == nil { segments.checkSeams() }
        try segments.run(threads: threads, first: chain) { try Chain(streams, opener: opener) }
        return (parts.map(\.sink), try known ?? info(from: passes, in: shape))
    }

    func statedInfo() throws -> AudioInfo? {
        guard maySeek, streams[0].faults.isEmpty, let decoder = opener.openInProcess(streams[0])
        else { return nil }
        let shape = try shape(of: decoder)
        return shape.frames.map { info(in: shape, frames: $0, faults: []) }
    }

    private func shape(of decoder: any Decoder) throws -> AudioShape {
        let rate = decoder.format.sampleRate
        let count = known?.channelCount ?? max(opener.channelCount, decoder.layout.count)
        try limits.check(channelCount: count)
        var seekableFrames: Int?
        switch decoder.length {
        case .guessed: break
        case .stated(let frames): try limits.check(frames: frames, sampleRate: rate)
        case .seekable(let frames):
            try limits.check(frames: frames, sampleRate: rate)
            if maySeek, frames > 0 { seekableFrames = frames }
        }
        return AudioShape(
            sampleRate: known?.sampleRate ?? rate,
            layout: decoder.layout.count == count ? decoder.layout : Speaker.usualLayout(count),
            frames: known?.frames ?? seekableFrames, canSeek: seekableFrames != nil)
    }

    /// Takes the other streams to be like the first.
    private func guessLength(_ decoder: any Decoder) -> Int {
        let bytes = streams.reduce(0) { $0 + $1.bytes.count }
        let scale = Double(bytes) / Double(max(streams[0].bytes.count, 1))
        return Int(min(Double(decoder.length.frames) * scale, Double(AudioInfo.mostFrames)))
    }

    private func passes<Sink>(for parts: [Part<Sink>], in shape: AudioShape) -> [Pass] {
        let format = StreamFormat(sampleRate: shape.sampleRate, channelCount: shape.channelCount)
        func pass(_ frames: Range<Int>, _ parts: [Part<Sink>]) -> Pass {
            let pass = Pass(frames, format: format, limits: limits, meter: meter)
            for part in parts { pass.add(part.sink, for: part.frames) }
            return pass
        }
        guard shape.canSeek else {
            guard let known else { return [pass(AudioShape.everything, parts)] }
            let maySkip = streams.count == 1 && streams[0].hasEvenTimes && known.warnings.isEmpty
            let start = maySkip ? max(0, parts.map(\.frames.lowerBound).min() ?? 0) : 0
            return [pass(start..<start, parts)]
        }

        let ranges = parts.map { $0.frames.clamped(to: AudioShape.everything) }
        let passes = zip(ranges, parts).map { pass($0, [$1]) }
        guard known == nil else { return passes }
        // What no sink wants is decoded too, for its length and its faults.
        var gaps: [Range<Int>] = []
        var covered = 0
        let end = AudioShape.everything.upperBound
        for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) + [end..<end] {
            if range.lowerBound > covered { gaps += shape.split(covered..<range.lowerBound) }
            covered = max(covered, range.upperBound)
        }
        return passes + gaps.map { pass($0, []) }
    }

    private func info(from passes: [Pass], in shape: AudioShape) throws -> AudioInfo {
        let frames = passes.reduce(0) { max($0, $1.position) }
        var faults = passes.reduce(Faults()) { $0.union($1.faults) }
        if opener.channelCount > 0 { faults.insert(.formatChanged) }
        guard frames > 0 else {
            throw faults.contains(.decodeErrors)
                ? DecodeError.damaged(streams[0].format) : .noFrames
        }
        // Only a cut through the last block explains fewer frames than were stated.
        if let stated = shape.frames, frames != stated, !faults.contains(.truncated) {
            throw Setback.seekingFailed
        }
        return info(in: shape, frames: frames, faults: faults)
    }

    private func info(in shape: AudioShape, frames: Int, faults: Faults) -> AudioInfo {
        var info = AudioInfo(
            sampleRate: shape.sampleRate, channelCount: shape.channelCount, frames: frames,
            format: streams[0].format.rawValue, mediaType: streams[0].format.mediaType,
            warnings: AudioWarning.Code.allCases.filter(faults.contains).map(AudioWarning.init),
            route: opener.prefersFFmpeg ? .rescuedByFFmpeg : shape.canSeek ? .seeking : .fromStart)
        // Beyond stereo, only the decoder knows where each channel sounds.
        if info.route == .seeking, faults.isEmpty, shape.channelCount <= 2 {
            info.landmarks = streams[0].landmarks
        }
        return info
    }
}
