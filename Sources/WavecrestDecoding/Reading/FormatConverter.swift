/// Converts audio to another rate and to more channels, for a file whose format changes partway.
final class FormatConverter {
    let source: StreamFormat
    private let target: StreamFormat
    private var resampler: Resampler?
    private let widened: BlockBuffer<Float>
    private let resampled: BlockBuffer<Float>

    init(from source: StreamFormat, to target: StreamFormat) {
        self.source = source
        self.target = target
        widened = BlockBuffer(channelCount: target.channelCount)
        resampled = BlockBuffer(channelCount: target.channelCount)
        if source.sampleRate != target.sampleRate {
            resampler = Resampler(
                from: source.sampleRate, to: target.sampleRate, channelCount: target.channelCount)
        }
    }

    func convert(_ block: Block, _ emit: (Block) throws -> Void) rethrows {
        let narrow = source.channelCount
        let wide = target.channelCount
        // Mono sounds from both sides. Other missing channels are silent.
        let filled = narrow == 1 ? 2 : narrow
        for start in stride(from: 0, to: block.count / narrow, by: widened.frames) {
            let part = widened.prefix(min(widened.frames, block.count / narrow - start) * wide)
            for index in part.indices {
                let (frame, channel) = index.quotientAndRemainder(dividingBy: wide)
                part[index] =
                    channel < filled ? block[(start + frame) * narrow + channel % narrow] : 0
            }
            if resampler?.append(part) == nil { try emit(part) } else { try drain(emit) }
        }
    }

    func finish(_ emit: (Block) throws -> Void) rethrows {
        resampler?.end()
        try drain(emit)
    }

    private func drain(_ emit: (Block) throws -> Void) rethrows {
        while let count = resampler?.read(into: resampled.samples), count > 0 {
            try emit(resampled.prefix(count))
        }
    }
}
