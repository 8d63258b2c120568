import WavecrestWaveform

/// One run of a decoder, which hands each sink the frames that it asked for.
final class Pass {
    /// What is decoded, unless the audio ends first.
    private(set) var frames: Range<Int>
    /// The frame that comes next.
    private(set) var position = 0
    private(set) var faults: Faults = []

    private let format: StreamFormat
    private let limits: DecodeLimits
    private let meter: ProgressMeter
    /// For 16-bit samples that somebody wants as floats.
    private var widened: BlockBuffer<Float>?
    private var parts: [(frames: Range<Int>, sink: any SampleSink)] = []

    init(_ frames: Range<Int>, format: StreamFormat, limits: DecodeLimits, meter: ProgressMeter) {
        (self.frames, self.format, self.limits, self.meter) = (frames, format, limits, meter)
    }

    /// The pass grows to the end of `wanted`, which must not start before it.
    func add(_ sink: any SampleSink, for wanted: Range<Int>) {
        parts.append((wanted, sink))
        frames = frames.lowerBound..<max(frames.upperBound, wanted.upperBound)
    }

    func run(_ chain: Chain) throws {
        if frames.lowerBound > 0 { position = try chain.decoder.seek(toward: frames.lowerBound) }
        var conformer: Conformer?
        while position < frames.upperBound, let block = try chain.read() {
            let found = chain.decoder.format
            if found != conformer?.source ?? format {
                guard found.channelCount <= format.channelCount else {
                    throw Setback.moreChannels(found.channelCount)
                }
                faults.insert(.formatChanged)
                try conformer?.finish(deliver)
                conformer = found == format ? nil : Conformer(from: found, to: format)
            }
            switch (block, conformer) {
            case (.floats(let block), nil): try deliver(block)
            case (.integers(let block), nil): try deliver(integers: block)
            case (.floats(let block), let conformer?): try conformer.convert(block, deliver)
            case (.integers(let block), let conformer?):
                try conformer.convert(widen(block), deliver)
            }
        }
        try conformer?.finish(deliver)
        faults.formUnion(chain.faults)
    }

    private func deliver(_ block: Block) throws {
        var energy = Samples.energy(of: block)
        if !(energy < AudioBounds.largestSample) {
            if !Samples.mend(block) { faults.insert(.nonFiniteSamples) }
            energy = Samples.energy(of: block)
        }
        let span = try deal(block) { $0.append(UnsafeBufferPointer($1)) }
        try meter.record(span, meanSquare: energy / Float(block.count))
    }

    private func deliver(integers block: IntegerBlock) throws {
        // A sink that takes the whole block spares a second reading of it.
        var energy: Float?
        let span = try deal(block) { sink, wanted in
            guard let found = sink.accept(UnsafeBufferPointer(wanted)) else {
                return sink.append(UnsafeBufferPointer(widen(wanted)))
            }
            if wanted.count == block.count { energy = found }
        }
        try meter.record(
            span, meanSquare: (energy ?? Samples.energy(of: block)) / Float(block.count))
    }

    /// Gives the block's frames that belong to this pass.
    private func deal<Sample>(
        _ block: UnsafeMutableBufferPointer<Sample>,
        _ give: (any SampleSink, UnsafeMutableBufferPointer<Sample>) -> Void
    ) throws -> Range<Int> {
        let span = position..<position + block.count / format.channelCount
        position = span.upperBound
        try limits.check(frames: position, sampleRate: format.sampleRate)
        for part in parts {
            if let wanted = block.keeping(part.frames, of: span) { give(part.sink, wanted) }
        }
        return span.clamped(to: frames)
    }

    private func widen(_ block: IntegerBlock) -> Block {
        if let widened, widened.samples.count >= block.count {
            return Samples.widen(block, into: widened)
        }
        widened = BlockBuffer(frames: block.count, channelCount: 1)
        return widen(block)
    }
}
