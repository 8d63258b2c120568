import WavecrestWaveform

/// A range of frames that one thread decodes, handing each sink the frames that it asked for.
final class Segment {
    /// The frames to decode. They may reach past the end of the audio.
    private(set) var frames: Range<Int>
    /// The frame that comes next.
    private(set) var position = 0
    private(set) var faults: Faults = []
    /// The frames at which a new decoder takes over. `Grid` says why.
    var restarts: [Int] = []

    private let format: StreamFormat
    private let limits: DecodeLimits
    private let meter: ProgressMeter
    /// Holds 16-bit samples as floats, for sinks that take only those.
    private var widened: BlockBuffer<Float>?
    /// The part of `frames` that the current decoder covers.
    private var stretch = 0..<0
    private var sinks: [(frames: Range<Int>, sink: any SampleSink)] = []

    init(_ frames: Range<Int>, format: StreamFormat, limits: DecodeLimits, meter: ProgressMeter) {
        self.frames = frames
        self.format = format
        self.limits = limits
        self.meter = meter
    }

    /// Extends the segment to the end of `wanted`, which must not start before the segment does.
    func add(_ sink: any SampleSink, for wanted: Range<Int>) {
        sinks.append((wanted, sink))
        frames = frames.lowerBound..<max(frames.upperBound, wanted.upperBound)
    }

    /// `open` gives a decoder at the start of the audio. It is called again for each restart.
    func run(open: () throws -> StreamSequence) throws {
        for next in frames.split(at: restarts) {
            // If the audio has ended early, going on would leave the sinks a hole.
            guard position >= stretch.upperBound else { return }
            stretch = next
            try decodeStretch(from: open())
        }
    }

    private func decodeStretch(from streams: StreamSequence) throws {
        if stretch.lowerBound > 0 {
            position = try streams.decoder.seek(toward: stretch.lowerBound)
        }
        var converter: FormatConverter?
        while position < stretch.upperBound, let block = try streams.read() {
            let found = streams.decoder.format
            if found != converter?.source ?? format {
                guard found.channelCount <= format.channelCount else {
                    throw Restart.moreChannels(found.channelCount)
                }
                faults.insert(.formatChanged)
                try converter?.finish(deliver)
                converter = found == format ? nil : FormatConverter(from: found, to: format)
            }
            switch (block, converter) {
            case (.floats(let block), nil): try deliver(block)
            case (.integers(let block), nil): try deliver(integers: block)
            case (.floats(let block), let converter?): try converter.convert(block, deliver)
            case (.integers(let block), let converter?):
                try converter.convert(widen(block), deliver)
            }
        }
        try converter?.finish(deliver)
        faults.formUnion(streams.faults)
    }

    private func deliver(_ block: Block) throws {
        var energy = Samples.energy(of: block)
        if !(energy < AudioBounds.largestSample) {
            if !Samples.sanitize(block) { faults.insert(.nonFiniteSamples) }
            energy = Samples.energy(of: block)
        }
        let span = try distribute(block) { $0.append(UnsafeBufferPointer($1)) }
        try meter.record(span, meanSquare: energy / Float(block.count))
    }

    private func deliver(integers block: IntegerBlock) throws {
        // A sink that takes the whole block also gives its energy, which saves working that out.
        var energy: Float?
        let span = try distribute(block) { sink, wanted in
            guard let found = sink.accept(UnsafeBufferPointer(wanted)) else {
                return sink.append(UnsafeBufferPointer(widen(wanted)))
            }
            if wanted.count == block.count { energy = found }
        }
        try meter.record(
            span, meanSquare: (energy ?? Samples.energy(of: block)) / Float(block.count))
    }

    /// Gives each sink its part of the block. Returns the block's frames that lie in the stretch.
    private func distribute<Sample>(
        _ block: UnsafeMutableBufferPointer<Sample>,
        _ give: (any SampleSink, UnsafeMutableBufferPointer<Sample>) -> Void
    ) throws -> Range<Int> {
        let span = position..<position + block.count / format.channelCount
        position = span.upperBound
        try limits.check(frames: position, sampleRate: format.sampleRate)
        for (frames, sink) in sinks {
            if let wanted = block.keeping(frames.clamped(to: stretch), of: span) {
                give(sink, wanted)
            }
        }
        return span.clamped(to: stretch)
    }

    private func widen(_ block: IntegerBlock) -> Block {
        if let widened, widened.samples.count >= block.count {
            return Samples.widen(block, into: widened)
        }
        widened = BlockBuffer(frames: block.count, channelCount: 1)
        return widen(block)
    }
}
