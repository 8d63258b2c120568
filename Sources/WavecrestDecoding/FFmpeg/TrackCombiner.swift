/// Plays several tracks side by side, as the channels of one programme.
///
/// It has the first track's rate and the longest track's length. Shorter tracks end in silence.
final class TrackCombiner: StreamDecoder {
    /// One track, and its samples that wait for the other tracks'.
    private final class Input {
        let decoder: any StreamDecoder
        let format: StreamFormat
        var samples: [Float] = []
        private(set) var changesFormat = false
        private let firstFormat: StreamFormat
        private var converter: FormatConverter?
        private var hasEnded = false

        init(_ decoder: any StreamDecoder, sampleRate: Int) {
            self.decoder = decoder
            firstFormat = decoder.format
            format = StreamFormat(sampleRate: sampleRate, channelCount: decoder.layout.count)
        }

        var frames: Int { samples.count / format.channelCount }

        /// Decodes until `wanted` frames wait, or the track ends.
        func fill(_ wanted: Int) throws {
            while frames < wanted, !hasEnded {
                let decoded = try decoder.read()
                let found = decoder.format
                if decoded == nil || found != converter?.source ?? format {
                    converter?.finish { samples += $0 }
                    converter = found == format ? nil : FormatConverter(from: found, to: format)
                }
                if found != firstFormat { changesFormat = true }
                guard case .floats(let block) = decoded else {
                    hasEnded = true
                    return
                }
                guard found.channelCount <= format.channelCount else {
                    throw DecodeError.tracksChangeChannels
                }
                if converter?.convert(block, { samples += $0 }) == nil { samples += block }
            }
        }
    }

    let format: StreamFormat
    let layout: [Speaker]

    private let inputs: [Input]
    private let buffer: BlockBuffer<Float>

    init(_ decoders: [TrackDecoder]) {
        let rate = decoders[0].format.sampleRate
        inputs = decoders.map { Input($0, sampleRate: rate) }
        let stated = decoders.flatMap(\.layout)
        // Mono tracks usually all call themselves the centre. Six of them are then meant as 5.1.
        layout = stated.allSatisfy { $0 == .center } ? Speaker.usualLayout(stated.count) : stated
        format = StreamFormat(sampleRate: rate, channelCount: layout.count)
        buffer = BlockBuffer(channelCount: layout.count)
    }

    var length: StreamLength { .guessed(inputs[0].decoder.length.frames) }

    var faults: Faults {
        inputs.reduce([]) {
            $0.union($1.decoder.faults).union($1.changesFormat ? [.formatChanged] : [])
        }
    }

    var details: StreamDetails {
        var details = inputs[0].decoder.details
        details.tracksRead = inputs.flatMap(\.decoder.details.tracksRead)
        return details
    }

    func seek(toward frame: Int) -> Int { 0 }

    func read() throws -> Decoded? {
        for input in inputs { try input.fill(buffer.frames) }
        let frames = min(buffer.frames, inputs.map(\.frames).max() ?? 0)
        guard frames > 0 else { return nil }
        let block = buffer.prefix(frames * format.channelCount)
        block.update(repeating: 0)
        var firstChannel = 0
        for input in inputs {
            let width = input.format.channelCount
            let count = min(frames, input.frames) * width
            for index in 0..<count {
                let (frame, channel) = index.quotientAndRemainder(dividingBy: width)
                block[frame * format.channelCount + firstChannel + channel] = input.samples[index]
            }
            input.samples.removeFirst(count)
            firstChannel += width
        }
        return .floats(block)
    }
}
