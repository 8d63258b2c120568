import WavecrestAdmission
import WavecrestSystem
import WavecrestWaveform

/// Decodes what is new in a file of which only the start has arrived.
struct PrefixJob: Job {
    static let name = "PrefixJob"

    /// The last frames are left for later, since the bytes may end in the middle of a packet.
    private static let unsafeFrames = 1 << 17

    /// How many bytes from the file's start are there. The file is longer than that only if an
    /// MP4's index has been fetched ahead.
    var arrived: Int
    /// The cut of the `Grid` up to which earlier steps have decoded.
    var start = 0
    /// The size and the length of the whole, where the origin has stated them. Else zero.
    var expectedBytes = 0
    var expectedSeconds = 0.0
    /// The bin size of the earlier steps, or zero if this one is to choose.
    var binSize = 0
    /// About how many of the bytes will be decoded.
    var newBytes = 0
    /// False once the file is known to need decoding from its start.
    var isBrief = true

    /// One step is bounded, so that the first levels come soon and other work gets its turn.
    private var end: Int { start + min(max(1 << 21, 3 * start), 1 << 25) }

    func cost(ofBytes _: Int) -> Cost { .decoding(bytes: newBytes) + .result(bytes: 4 << 20) }

    func run(on sources: AudioSources) throws -> PrefixOutcome {
        let source = try sources.audio
        guard let prefix = try source.prefix(ofBytes: arrived) else { return .nothingYet }
        if let offset = prefix.indexOffset { return .needsIndex(at: offset) }
        do {
            return try decode(prefix).map(PrefixOutcome.step) ?? .nothingYet
        } catch let error as DecodeError where error.kind != .tooLong {
            // The rest of the file may mend it, as when only a header has come.
            return .nothingYet
        }
    }

    private func decode(_ prefix: FilePrefix) throws -> PrefixStep? {
        var shape: AudioShape?
        var isSettled = false
        let outcome = try prefix.read { found in
            shape = found
            let (ranges, areCells) = ranges(in: found)
            isSettled = areCells
            let size = binSize(for: found, prefix)
            return ranges.map {
                let builder = SummarySegment(
                    channelCount: found.channelCount, start: $0.lowerBound, binSize: size)
                return SinkRange($0, builder)
            }
        }
        guard let outcome, let shape else { return nil }
        let arrivedFrames = shape.frames ?? outcome.info.frames
        let expected = expectedFrames(
            arrivedFrames, at: shape.sampleRate, stated: outcome.statedSeconds, prefix)
        let parts = outcome.sinks.compactMap(SummaryPart.init)
        return PrefixStep(
            info: outcome.info, expectedFrames: expected,
            parts: shape.canSeek ? parts : parts.map(\.asOutline),
            kind: !shape.canSeek ? .fromStart : isSettled ? .cells : .tail,
            hasMore: arrivedFrames - Self.unsafeFrames
                >= Grid.cut(after: parts.last?.frames.upperBound ?? start)
                && isSettled)
    }

    private func ranges(in shape: AudioShape) -> (ranges: [Range<Int>], areCells: Bool) {
        guard shape.canSeek, let frames = shape.frames else {
            return ([AudioShape.everything], false)
        }
        let cells = Grid.cells(
            from: start, upTo: min(max(end, Grid.cut(after: start)), frames - Self.unsafeFrames))
        if !cells.isEmpty { return (cells, true) }
        // A FLAC frame that is cut has at most 4608 samples in what people really encode.
        let safe = frames - (1 << 14)
        return (safe > start ? [start..<safe] : [], false)
    }

    /// The bin size that the whole summary is likely to have. Short audio gets finer bins in the
    /// end, but then it is quickly decoded again.
    private func binSize(for shape: AudioShape, _ prefix: FilePrefix) -> Int {
        if binSize > 0 { return binSize }
        let expected = shape.frames.flatMap {
            expectedFrames($0, at: shape.sampleRate, stated: nil, prefix)
        }
        return max(
            256, SummaryPart.binSize(ofWhole: expected ?? 0, channelCount: shape.channelCount))
    }

    /// The length of the whole: as it is stated, or else in proportion to the bytes.
    private func expectedFrames(_ frames: Int, at rate: Int, stated: Double?, _ prefix: FilePrefix)
        -> Int?
    {
        let scale = Double(expectedBytes - prefix.start) / Double(max(arrived - prefix.start, 1))
        let guesses = [
            expectedSeconds * Double(rate), (stated ?? prefix.statedSeconds ?? 0) * Double(rate),
            Double(frames) * scale,
        ]
        return guesses.first { $0 >= Double(frames) && $0 < Double(AudioInfo.mostFrames) }
            .map { Int($0.rounded()) }
    }

    func accepts(_ outcome: PrefixOutcome) -> Bool {
        guard case .step(let step) = outcome else { return true }
        let frames = step.parts.map(\.frames)
        let first = step.kind == .fromStart ? 0 : start
        return step.parts.allSatisfy { $0.channelCount == step.info.channelCount }
            && zip([first] + frames.map(\.upperBound), frames).allSatisfy { $0 == $1.lowerBound }
            && (step.kind != .cells
                || frames.allSatisfy { $0.upperBound == Grid.cut(after: $0.lowerBound) })
    }
}

extension PrefixJob {
    func write(to writer: inout ByteWriter) {
        for number in [arrived, start, expectedBytes, binSize] { writer.write(number) }
        writer.write(expectedSeconds)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        self.init(arrived: try reader.read())
        start = try reader.read()
        expectedBytes = try reader.read()
        binSize = try reader.read()
        expectedSeconds = try reader.read()
    }
}

extension SummaryPart {
    /// A part that is only shown needs no more than 2¹⁷ bins.
    fileprivate var asOutline: SummaryPart {
        let excess = (frames.count / binSize) >> 17
        return coarsened(by: 1 << (Int.bitWidth - excess.leadingZeroBitCount))
    }
}
