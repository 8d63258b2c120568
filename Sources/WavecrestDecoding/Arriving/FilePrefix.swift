import WavecrestWaveform

/// The start of a file that is still arriving, surveyed and ready to decode.
struct FilePrefix {
    /// The bytes before the first stream, such as a tag with a cover.
    let start: Int
    /// The length that the first stream's header states, in seconds.
    let statedSeconds: Double?
    /// Where the index of an MP4 may lie, if it comes after the sound.
    let indexOffset: Int?
    private let strategy: DecodeStrategy
    /// Whether the file has a hole, which a decoder that reads in order would take for sound.
    private let hasHole: Bool

    init(_ streams: [Stream], input: DecodeInput, arrived: Int, context: DecodeContext) {
        start = streams[0].bytes.lowerBound
        statedSeconds = streams.count == 1 ? streams[0].statedSeconds : nil
        hasHole = input.file.size > arrived
        indexOffset = streams.count == 1 && streams[0].lacksMovie ? streams[0].nextUnit : nil
        // A prefix is bound to look cut. The survey of the whole file will find the real faults.
        let forgiven = streams.map {
            var stream = $0
            stream.faults = []
            return stream
        }
        var input = input
        input.arrived = arrived
        var strategy = DecodeStrategy(streams: forgiven, input: input, known: nil, context: context)
        strategy.coverage = .wantedOnly
        self.strategy = strategy
    }

    /// As `AudioSource.read`, but frames that no sink wants are left out where the file can seek.
    /// Nil if there is nothing to decode yet.
    func read<Sink: SampleSink>(plan: (AudioShape) -> [SinkRange<Sink>]) throws
        -> DecodeStrategy.Outcome<Sink>?
    {
        do {
            return try strategy.runAdapting { shape in
                let wanted = plan(shape)
                guard !wanted.isEmpty, shape.canSeek || !hasHole else { throw NothingToDecode() }
                return wanted
            }
        } catch is NothingToDecode {
            return nil
        }
    }

    private struct NothingToDecode: Error {}
}
