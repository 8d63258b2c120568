import WavecrestSystem
import WavecrestWaveform

/// Finds the stream in the first bytes of a broadcast. Its result is empty if it needs more bytes.
struct SniffJob: Job {
    static let name = "SniffJob"

    func run(on sources: AudioSources) throws -> Optionally<LiveJob> {
        guard let (format, offset) = try sources.audio.liveStart() else { return Optionally(nil) }
        return Optionally(LiveJob(format: format, offset: offset))
    }

    func accepts(_ output: Optionally<LiveJob>) -> Bool { true }

    func write(to writer: inout ByteWriter) {}
    init(from reader: inout ByteReader) {}
    init() {}
}

/// Decodes a stream from a pipe until the pipe is closed, and reports each fifth of a second of it.
struct LiveJob: Job {
    struct End: ByteCodable, Sendable {
        func write(to writer: inout ByteWriter) {}
        init(from reader: inout ByteReader) {}
        init() {}
    }

    static let name = "LiveJob"
    private static let binsInReport = 8

    let format: FileFormat
    /// How many of the first bytes are not part of the stream, and are not to be sent.
    let offset: Int

    func run(on sources: AudioSources) throws -> End {
        let source = try sources.audio
        let decoder = try source.openLive(self.format)
        var format = decoder.format
        var samples: [Float] = []
        // The program cannot go on with more channels. The next bytes then start a new job.
        func next() throws -> Decoded? {
            do { return try decoder.read() } catch is Restart { return nil }
        }
        func report(frames: Int) throws {
            guard frames > 0 else { return }
            let builder = SummarySegment(
                channelCount: format.channelCount, binSize: Self.binSize(at: format.sampleRate))
            samples.withUnsafeBufferPointer {
                builder.append(.init(rebasing: $0.prefix(frames * format.channelCount)))
            }
            samples.removeFirst(frames * format.channelCount)
            guard let part = SummaryPart(builder) else { return }
            try source.report(
                LivePart(format: self.format, sampleRate: format.sampleRate, part: part))
        }
        while case .floats(let block) = try next() {
            if decoder.format != format {
                try report(frames: samples.count / max(format.channelCount, 1))
                format = decoder.format
            }
            try source.check(format)
            _ = Samples.sanitize(block)
            samples += block
            let size = Self.binSize(at: format.sampleRate)
            let bins = samples.count / format.channelCount / size
            if bins >= Self.binsInReport { try report(frames: bins * size) }
        }
        try report(frames: samples.count / max(format.channelCount, 1))
        return End()
    }

    /// About 40 bins to the second, and never so few frames that the levels would give samples away.
    static func binSize(at sampleRate: Int) -> Int {
        max(64, 1 << (Int.bitWidth - 1 - max(sampleRate / 30, 1).leadingZeroBitCount))
    }

    func accepts(_ output: End) -> Bool { true }
}

extension LiveJob {
    func write(to writer: inout ByteWriter) {
        writer.write(format.rawValue)
        writer.write(offset)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        self.init(format: try reader.readName(), offset: try reader.read(in: 0...Int.max))
    }
}

/// The next moment of a live stream. Its part starts at frame 0, and the server gives it its time.
struct LivePart: Equatable, Sendable {
    let format: FileFormat
    let sampleRate: Int
    let part: SummaryPart
}

extension LivePart: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(format.rawValue)
        writer.write(sampleRate)
        part.write(to: &writer)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        format = try reader.readName()
        sampleRate = try reader.read(in: AudioBounds.sampleRates)
        part = try SummaryPart(from: &reader)
        try reader.require(part.binSize == LiveJob.binSize(at: sampleRate))
    }
}
