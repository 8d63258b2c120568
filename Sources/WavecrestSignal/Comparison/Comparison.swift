import Glibc
import WavecrestBytes
import WavecrestWaveform

/// What counts as a difference.
package struct ComparisonSettings: Sendable {
    package static let tolerances = -200.0...0
    package static let envelopeTolerances = 0.1...60

    /// In dBFS. The default is a little over three steps of 16 bits: rounding with triangular
    /// dither moves a sample by up to one and a half, and each file may have had that.
    package var tolerance = -80.0
    /// If set, regions are where the levels differ by more than this many dB, and not the samples.
    package var envelopeTolerance: Double?

    package init() {}

    package var largestDifference: Double { pow(10, tolerance / 20) }
}

/// How NEW differs from OLD.
package struct Comparison: Sendable {
    /// What was allowed for before the two were subtracted.
    package struct Relation: Sendable {
        /// How many frames later NEW is, at its start.
        package let offset: Int
        /// A factor, which is negative if the polarity is inverted.
        package let gain: Double
        /// The channel of NEW for each channel of OLD.
        package let channelOrder: [Int]
    }

    static let mostRegions = 1000

    /// The format in which the two were compared. All frames here are at this rate.
    package let sampleRate: Int
    package let channelCount: Int
    /// Nil if the two are unrelated.
    package let relation: Relation?
    package let residual: Extent
    /// At most `mostRegions` of the `regionCount`.
    package let regions: [Region]
    package let regionCount: Int
    package let peaks: PeakLanes
}

extension ComparisonSettings: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(tolerance)
        writer.write(optional: envelopeTolerance)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        tolerance = try reader.read(in: Self.tolerances)
        envelopeTolerance = try reader.readOptional(in: Self.envelopeTolerances)
    }
}

extension Comparison: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(sampleRate)
        writer.write(channelCount)
        writer.write(optional: relation)
        residual.write(to: &writer)
        writer.write(regionCount)
        for region in regions { region.write(to: &writer) }
        peaks.write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        sampleRate = try reader.read(in: AudioBounds.sampleRates)
        channelCount = try reader.read(in: AudioBounds.channelCounts)
        relation = try reader.readOptional()
        residual = try Extent(from: &reader)
        regionCount = try reader.read(in: 0...Int.max)
        var regions: [Region] = []
        for _ in 0..<min(regionCount, Self.mostRegions) {
            regions.append(try Region(from: &reader))
        }
        self.regions = regions
        peaks = try PeakLanes(from: &reader)
        try reader.require(relation.map { $0.channelOrder.count == channelCount } ?? true)
    }
}

/// More frames than any audio has, and few enough that sums and products of them cannot overflow.
private let mostFrames = 1 << 46

extension Comparison.Relation: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(offset)
        writer.write(gain)
        writer.write(channelOrder)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        offset = try reader.read(in: -mostFrames...mostFrames)
        gain = try reader.read()
        channelOrder = try reader.readArray()
        try reader.require(gain.isNormal && channelOrder.sorted() == Array(channelOrder.indices))
    }
}

extension Extent: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(peak)
        writer.write(energy)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        peak = try reader.read(in: 0...Float.greatestFiniteMagnitude)
        energy = try reader.read(in: 0...Double.greatestFiniteMagnitude)
    }
}

extension Region: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(Kind.allCases.firstIndex(of: kind) ?? 0)
        writer.write(start)
        writer.write(frameCount)
        extent.write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        kind = Kind.allCases[try reader.read(in: 0...Kind.allCases.count - 1)]
        start = try reader.read(in: 0...mostFrames)
        frameCount = try reader.read(in: 1...mostFrames)
        extent = try Extent(from: &reader)
    }
}

extension PeakLanes: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(framesPerBin)
        writer.write(frameCount)
        for peaks in lanes { writer.write(peaks) }
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        framesPerBin = try reader.read(in: 1...mostFrames / Self.mostBins)
        frameCount = try reader.read(in: 0...framesPerBin * Self.mostBins)
        for lane in lanes.indices {
            lanes[lane] = try reader.readArray()
            try reader.require(lanes[lane].count == Self.mostBins)
            try reader.require(lanes[lane].allSatisfy { $0 >= 0 && $0.isFinite })
        }
    }
}
