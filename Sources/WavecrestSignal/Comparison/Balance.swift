import Glibc
import WavecrestBytes
private import WavecrestCSignal
import WavecrestWaveform

/// How loud one file is, as a whole and in each octave.
package struct Balance: Sendable {
    /// The middle of each octave, in hertz.
    package static let octaves = (-5...4).map { 1000 * pow(2, Double($0)) }

    /// In LUFS.
    package let loudness: Double?
    /// The mean square of the samples.
    package let power: Double
    /// The share of that in each octave.
    package let shares: [Double]
    /// The share that is too high for the rate at which the file is compared. 0 if that is its own.
    package let shareAboveBand: Double
    /// The share that is left when stereo is mixed to mono: 1 if both channels are the same, and 0
    /// if one is the other's inverse. Nil for silence, and for other numbers of channels.
    package let monoShare: Double?

    /// The RMS in each octave, in dBFS. Nil below −140.
    package var octaveLevels: [Double?] {
        shares.map { $0 * power > 1e-14 ? 10 * log10($0 * power) : nil }
    }
}

/// Measures a `Balance` in one pass.
package final class BalanceMeter: SampleSink {
    private let fft: FFT
    private let sampleRate: Int
    private let commonRate: Int
    private let windows: WindowCutter
    private var blocks: BlockCutter
    private var loudness: ProgramLoudness?
    private var sums: [Double]
    private var energy = 0.0
    /// The sum of left times right. Nil unless it is stereo.
    private var product: Double?
    private var sampleCount = 0

    package init(sampleRate: Int, comparedAt commonRate: Int, channels: [ChannelRole]) {
        self.sampleRate = sampleRate
        self.commonRate = commonRate
        product = channels.count == 2 ? 0 : nil
        // Bins of at most 12 Hz resolve the lowest octave.
        fft = FFT(size: 1 << (Int.bitWidth - (sampleRate / 12).leadingZeroBitCount)) ?? .standard
        let grid = WindowGrid(size: fft.size, within: -fft.size / 2..<AudioBounds.frames.upperBound)
        windows = WindowCutter(
            grid: grid, fft: fft, channelCount: channels.count, splitsChannels: false, from: 0)
        sums = Array(repeating: 0, count: fft.binCount)
        blocks = BlockCutter(channelCount: channels.count)
        loudness = ProgramLoudness(sampleRate: sampleRate, roles: channels)
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        blocks.cut(samples) { block in
            loudness?.add(block)
            product? += wavecrest_dot(block[0], block[1], block.count)
        }
        windows.consume(samples) { add($0, $1, $2) }
        energy += samples.energy
        sampleCount += samples.count
    }

    /// Call it once, after the last samples.
    package func finish() -> Balance {
        windows.finish(before: []) { add($0, $1, $2) }
        let edge = 2.0.squareRoot()
        let range = Balance.octaves[0] / edge...Balance.octaves[Balance.octaves.count - 1] * edge
        let total = max(sums.reduce(0, +), .leastNormalMagnitude)
        let octaves = FrequencyBands(count: Balance.octaves.count, range: range).map {
            BandWeights($0, fft: fft, sampleRate: sampleRate).sums(of: sums)
        }
        let aboveBand = sums.dropFirst(fft.size * commonRate / (2 * sampleRate) + 1).reduce(0, +)
        return Balance(
            loudness: loudness?.integrated, power: energy / Double(max(sampleCount, 1)),
            shares: (octaves ?? []).map { min($0 / total, 1) },
            shareAboveBand: min(aboveBand / total, 1),
            monoShare: energy > 0 ? product.map { min(max(0.5 + $0 / energy, 0), 1) } : nil)
    }

    private func add(_ windows: Range<Int>, _: Int, _ power: UnsafePointer<Float>) {
        let lanes = BatchTransform.laneCount
        for bin in sums.indices {
            var sum: Float = 0
            for lane in 0..<windows.count { sum += power[bin * lanes + lane] }
            sums[bin] += Double(sum)
        }
    }
}

extension Balance: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(optional: loudness)
        writer.write(power)
        writer.write(shares)
        writer.write(shareAboveBand)
        writer.write(optional: monoShare)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        loudness = try reader.readOptional(in: -1000...1000)
        power = try reader.read(in: 0...Double.greatestFiniteMagnitude)
        shares = try reader.readArray()
        shareAboveBand = try reader.read(in: 0...1)
        monoShare = try reader.readOptional(in: 0...1)
        try reader.require(shares.count == Self.octaves.count)
        try reader.require(shares.allSatisfy { $0 >= 0 && $0 <= 1 })
    }
}
