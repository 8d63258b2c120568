import WavecrestWaveform

extension AudioSource {
    private struct CannotContinue: Error {}

    /// Surveys a file of which `arrived` bytes are there. Nil if its format cannot be told yet.
    /// It throws only what the whole file would.
    func prefix(ofBytes arrived: Int) throws -> FilePrefix? {
        guard try Survey.firstStream(whileArriving: scanner) != nil,
            let streams = try? Survey.streams(in: scanner)
        else { return nil }
        return FilePrefix(streams, input: input, arrived: arrived, context: context)
    }

    /// As `readWithMetadata`, but frames that no sink wants are taken to be decoded already, and
    /// free of faults. Nil if `plan` gives nil, or if the file has to be decoded from its start.
    func readRemainder<Sink: SampleSink>(plan: (AudioShape) -> [SinkRange<Sink>]?) throws
        -> (sinks: [Sink], info: AudioInfo, metadata: Metadata)?
    {
        var strategy = try fastestStrategy(known: nil)
        strategy.coverage = .wantedOnly
        do {
            let outcome = try strategy.run { shape in
                guard shape.canSeek, let wanted = plan(shape) else { throw CannotContinue() }
                return wanted
            }
            try input.file.checkReads()
            return addingMetadata(to: outcome, of: strategy)
        } catch let error where error is Restart || error is CannotContinue {
            return nil
        }
    }
}
