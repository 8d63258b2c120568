private import WavecrestCSamples
import WavecrestWaveform

/// The loops that every sample goes through between a decoder and a sink.
enum Samples {
    /// 16-bit samples as floats, which hold them exactly.
    static func widen(_ integers: IntegerBlock, into buffer: BlockBuffer<Float>) -> Block {
        let block = buffer.prefix(integers.count)
        wavecrest_widen(block.baseAddress, integers.baseAddress, block.count)
        return block
    }

    static func energy(of block: IntegerBlock) -> Float {
        wavecrest_integer_energy(block.baseAddress, block.count)
    }

    /// The sum of the squares. It is small only if every sample is finite and of a sane size.
    static func energy(of block: Block) -> Float {
        wavecrest_energy(block.baseAddress, block.count)
    }

    /// Replaces NaN and infinity with zero, and clamps huge samples. Says whether all were finite.
    static func sanitize(_ block: Block) -> Bool {
        let limit = AudioBounds.largestSample
        let wereFinite = block.allSatisfy(\.isFinite)
        for (index, sample) in block.enumerated() {
            block[index] = sample.isFinite ? min(max(sample, -limit), limit) : 0
        }
        return wereFinite
    }
}
