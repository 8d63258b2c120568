import WavecrestWaveform

/// The loops that every sample goes through between a decoder and a sink.
enum Samples {
    /// 16-bit samples as floats, which hold them exactly.
    static func widen(_ integers: [Int16], into block: Block) {
        precondition(block.count <= integers.count)
        integers.withUnsafeBufferPointer { integers in
            guard let source = integers.baseAddress, let target = block.baseAddress else { return }
            for index in 0..<block.count { target[index] = Float(source[index]) * 0x1p-15 }
        }
    }

    /// The sum of the squares. It is small only if every sample is finite and of a sane size.
    static func energy(of block: Block) -> Float {
        guard let base = block.baseAddress else { return 0 }
        var sums = SIMD32<Float>.zero
        let whole = block.count / 32
        for index in 0..<whole {
            let lanes = UnsafeRawPointer(base + index &* 32).loadUnaligned(as: SIMD32<Float>.self)
            sums += lanes * lanes
        }
        return block[(whole * 32)...].reduce(sums.sum()) { $0 + $1 * $1 }
    }

    /// Silences what is not finite and clamps what is huge. Says whether all were finite.
    static func mend(_ block: Block) -> Bool {
        let limit = AudioBounds.largestSample
        let wereFinite = block.allSatisfy(\.isFinite)
        for (index, sample) in block.enumerated() {
            block[index] = sample.isFinite ? min(max(sample, -limit), limit) : 0
        }
        return wereFinite
    }
}
