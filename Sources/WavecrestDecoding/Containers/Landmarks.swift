import WavecrestSystem

/// Places from which a stream's frames can be walked, kept from a whole decode.
///
/// With them, reaching a range costs the same however long the file is.
struct Landmarks: Hashable, Sendable {
    /// A place in the file, and the codec's own time there.
    struct Mark: Hashable, BitwiseCopyable {
        var offset: Int
        var time: Int
    }

    /// In bytes. A file with less than a few of these is walked whole in no time.
    static let spacing = 1 << 17

    /// The first is the stream's start, and the last its end.
    private let marks: [Mark]
    /// The time of the audio's first frame, after the encoder's delay.
    private let origin: Int
    private let ticksPerFrame: Int

    init?(_ marks: [Mark], origin: Int = 0, ticksPerFrame: Int = 1) {
        guard marks.count > 3 else { return nil }
        (self.marks, self.origin, self.ticksPerFrame) = (marks, origin, ticksPerFrame)
    }

    /// The stream of `info`, indexed only as far as decoding `frames` needs.
    ///
    /// Nil if the walk does not arrive at the next landmark on time.
    func stream(around frames: Range<Int>, of info: AudioInfo, in scanner: FileScanner) -> Stream? {
        guard let format = FileFormat(rawValue: info.format), let first = marks.first,
            let last = marks.last,
            last.offset <= scanner.size
        else { return nil }
        func mark(after frame: Int) -> Int {
            marks.firstIndex { $0.time > origin + frame * ticksPerFrame } ?? marks.count
        }
        // Codecs need a run-up, in time to settle and in bytes for what a frame borrows.
        let start = marks[max(mark(after: frames.lowerBound - info.sampleRate) - 2, 0)]
        let end = marks[min(mark(after: frames.upperBound) + 1, marks.count - 1)]
        let whole = first.offset..<last.offset
        let engine: Stream.Engine? =
            switch format {
            case .ogg: .sndfile(SndfileSource(splice: Splice(whole)))
            case .opus:
                OggContainer.opus(from: start, to: end, of: whole, endingAt: last.time, in: scanner)
                    .map { .opus($0) }
            default:
                MPEGIndex(from: start, to: end, samples: origin..<origin + info.frames, in: scanner)
                    .map { .mpg123($0) }
            }
        return engine.map { Stream(format: format, bytes: whole, engine: $0) }
    }
}

extension [Landmarks.Mark] {
    /// Passes over a place that is too near the one before.
    mutating func note(offset: Int, time: Int) {
        if last.map({ offset - $0.offset >= Landmarks.spacing }) ?? true {
            append(Element(offset: offset, time: time))
        }
    }
}

extension Landmarks: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(marks)
        writer.write(origin)
        writer.write(ticksPerFrame)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        marks = try reader.readArray()
        origin = try reader.read(in: 0...1 << 20)
        ticksPerFrame = try reader.read(in: 1...6)
        try reader.require(
            marks.count > 3 && marks[0].offset >= 0
                && marks.allSatisfy { (0...1 << 60).contains($0.time) }
                && zip(marks, marks.dropFirst()).allSatisfy {
                    $0.offset < $1.offset && $0.time <= $1.time
                })
    }
}
