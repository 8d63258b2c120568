import WavecrestBytes
import WavecrestWaveform

/// The RMS of the lows, the mids and the highs of one bucket, in that order.
package typealias BandLevels = SIMD3<Float>

/// The energy of the lows, mids and highs of each channel, in equal bins.
///
/// It is stored, and read again for each picture. So it is kept small: under 800 kB for audio of
/// any length.
package struct BandSummary: Sendable {
    /// The upper half of a `Float`, which keeps its range and three digits.
    typealias Value = UInt16

    /// About 6 ms. A shorter bin would show the phase of a bass note rather than its level.
    package static let smallestBin = 256
    private static let mostChannelBins = 1 << 17
    /// About 6e29, which sums of many values cannot take to infinity.
    private static let largestValue: Value = 0x7100

    /// It begins at a multiple of `binSize`.
    package let frames: Range<Int>
    package let binSize: Int
    package let channelCount: Int
    /// For each bin and each channel, the energy of the three bands divided by `binSize`.
    private let values: [Value]

    /// The size of the bins in which all of some audio is stored.
    package static func binSize(frames: Int, channelCount: Int) -> Int {
        var size = smallestBin
        while frames / size * channelCount > mostChannelBins { size *= 2 }
        return size
    }

    /// Joins the meters of consecutive segments. Nil if together they did not fill `frames`.
    package init?(joining meters: [BandMeter], frames: Range<Int>, binSize: Int, channelCount: Int)
    {
        self.frames = frames
        self.binSize = binSize
        self.channelCount = channelCount
        values = meters.flatMap { $0.finish() }
        guard values.count == 3 * channelCount * binCount else { return nil }
    }

    private var binCount: Int { (frames.count + binSize - 1) / binSize }

    static func value(of meanSquare: Float) -> Value {
        min(Value((meanSquare.magnitude.bitPattern + 0x8000) >> 16), largestValue)
    }

    /// The levels of buckets that lie within `frames`, for one channel or over the samples of all.
    ///
    /// Edges move to the nearest bin, and values repeat where buckets are finer than the bins.
    package func levels(of buckets: Buckets, channel: Int? = nil) -> [BandLevels] {
        let channels = channel.map { $0..<$0 + 1 } ?? 0..<channelCount
        return (0..<buckets.count).map { index in
            let start = buckets.edge(index) - frames.lowerBound
            let end = buckets.edge(index + 1) - frames.lowerBound
            let bins = bins(from: start, to: end)
            var sum = BandLevels.zero
            for bin in bins {
                for channel in channels { sum += energies(at: 3 * (bin * channelCount + channel)) }
            }
            let covered = min(bins.upperBound * binSize, frames.count) - bins.lowerBound * binSize
            return (sum * (Float(binSize) / Float(covered * channels.count))).squareRoot()
        }
    }

    /// The bins nearest to some frames, or the one bin that holds their middle.
    private func bins(from start: Int, to end: Int) -> Range<Int> {
        let first = (start + binSize / 2) / binSize
        let last = end == frames.count ? binCount : (end + binSize / 2) / binSize
        if first < last { return first..<last }
        let middle = min((start + end) / 2 / binSize, binCount - 1)
        return middle..<middle + 1
    }

    private func energies(at index: Int) -> BandLevels {
        func energy(_ band: Int) -> Float { Float(bitPattern: UInt32(values[index + band]) << 16) }
        return BandLevels(energy(0), energy(1), energy(2))
    }
}

extension BandSummary: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        for number in [frames.lowerBound, frames.upperBound, binSize, channelCount] {
            writer.write(number)
        }
        writer.write(values)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let mostFrames = AudioBounds.frames.upperBound
        let start = try reader.read(in: 0...mostFrames - 1)
        frames = start..<(try reader.read(in: start + 1...mostFrames))
        binSize = try reader.read(in: Self.smallestBin...mostFrames)
        channelCount = try reader.read(in: AudioBounds.channelCounts)
        values = try reader.readArray()
        try reader.require(values.count == 3 * channelCount * binCount)
        try reader.require(values.reduce(0, max) <= Self.largestValue)
    }
}
