import WavecrestSystem

/// Places in an MP3 or Ogg stream from which its packets can be walked. They are stored with the
/// summary.
///
/// With them, reaching a range costs the same however long the file is.
struct SeekPoints: Hashable, Sendable {
    /// A place in the file, and the codec's own time there.
    struct Point: Hashable, BitwiseCopyable {
        var offset: Int
        var time: Int
    }

    /// The least distance between points, in bytes.
    static let spacing = 1 << 17

    /// The first is the stream's start, and the last its end.
    private let points: [Point]
    /// The codec's time at the audio's first frame, after the encoder's delay.
    private let origin: Int
    /// The units of the codec's time in one frame. Opus counts at 48 kHz whatever its rate.
    private let ticksPerFrame: Int

    /// Nil for so few points that walking the whole stream is as quick.
    init?(_ points: [Point], origin: Int = 0, ticksPerFrame: Int = 1) {
        guard points.count > 3 else { return nil }
        self.points = points
        self.origin = origin
        self.ticksPerFrame = ticksPerFrame
    }

    /// The stream of `info`, indexed only as far as decoding `frames` needs.
    ///
    /// Nil if the packets between two points do not add up to the time between them.
    func stream(around frames: Range<Int>, of info: AudioInfo, in scanner: FileScanner) -> Stream? {
        guard let format = FileFormat(rawValue: info.format), let first = points.first,
            let last = points.last, last.offset <= scanner.size
        else { return nil }
        func point(after frame: Int) -> Int {
            points.firstIndex { $0.time > origin + frame * ticksPerFrame } ?? points.count
        }
        // Start early: a codec needs time to settle, and an MP3 frame may use earlier frames' bytes.
        let start = points[max(point(after: frames.lowerBound - info.sampleRate) - 2, 0)]
        let end = points[min(point(after: frames.upperBound) + 1, points.count - 1)]
        let whole = first.offset..<last.offset
        let engine: Stream.Engine? =
            switch format {
            case .ogg, .opus:
                OggContainer.index(
                    from: start, to: end, of: whole, sampleRate: info.sampleRate,
                    streamEnd: last.time, in: scanner
                ).map { .ogg($0) }
            default:
                MPEGIndex(from: start, to: end, samples: origin..<origin + info.frames, in: scanner)
                    .map { .mpg123($0) }
            }
        return engine.map { Stream(format: format, bytes: whole, engine: $0) }
    }
}

extension [SeekPoints.Point] {
    /// Adds a point, unless it is too near the one before.
    mutating func note(offset: Int, time: Int) {
        if last.map({ offset - $0.offset >= SeekPoints.spacing }) ?? true {
            append(Element(offset: offset, time: time))
        }
    }
}

extension SeekPoints: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(points)
        writer.write(origin)
        writer.write(ticksPerFrame)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        points = try reader.readArray()
        origin = try reader.read(in: 0...1 << 20)
        ticksPerFrame = try reader.read(in: 1...6)
        try reader.require(points.count > 3 && points[0].offset >= 0)
        try reader.require(points.allSatisfy { (0...1 << 60).contains($0.time) })
        try reader.require(
            zip(points, points.dropFirst()).allSatisfy {
                $0.offset < $1.offset && $0.time <= $1.time
            })
    }
}
