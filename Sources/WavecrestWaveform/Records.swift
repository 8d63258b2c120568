private import WavecrestCReduce
import WavecrestSystem

/// What one channel does in a stretch of frames.
struct Extent: BitwiseCopyable {
    var min: Float
    var max: Float
    /// The sum of the squared samples.
    var energy: Float
}

/// The least and greatest integer mean of the channels, in 16 bits.
struct Mix: BitwiseCopyable {
    var min: Int16
    var max: Int16
}

/// The kinds of sample that records can be made from.
protocol Reducible {}
extension Float: Reducible {}
extension Int16: Reducible {}

/// A way to deal a row of things out to records.
struct Groups {
    static let one = Groups(of: .max)

    let size: Int
    /// How many the first group takes.
    let first: Int

    /// The row begins `phase` places into its first group.
    init(of size: Int, phase: Int = 0) { (self.size, first) = (size, size - phase) }

    func count(for things: Int) -> Int {
        things > first ? 2 + (things - first - 1) / size : things.signum()
    }
}

/// Measurements of consecutive stretches of audio. A record is an `Extent` for each channel and
/// then a `Mix`.
///
/// They stay in their stored form, so that a large summary is read without a copy.
struct Records: Sendable {
    let channelCount: Int
    private var bytes: ArraySlice<UInt8> = []

    private var mixOffset: Int { channelCount * MemoryLayout<Extent>.size }
    private var stride: Int { Self.stride(channelCount: channelCount) }
    var count: Int { bytes.count / stride }
    var byteCount: Int { bytes.count }

    static func stride(channelCount: Int) -> Int {
        channelCount * MemoryLayout<Extent>.size + MemoryLayout<Mix>.size
    }

    /// `count` records that have measured nothing yet.
    init(channelCount: Int, count: Int = 0) {
        self.channelCount = channelCount
        grow(to: count)
    }

    subscript(index: Int, channel channel: Int) -> Extent {
        get { load(at: index * stride + channel * MemoryLayout<Extent>.size) }
        set { store(newValue, at: index * stride + channel * MemoryLayout<Extent>.size) }
    }

    subscript(mix index: Int) -> Mix {
        get { load(at: index * stride + mixOffset) }
        set { store(newValue, at: index * stride + mixOffset) }
    }

    mutating func reserve(_ count: Int) { bytes.reserveCapacity(count * stride) }

    mutating func grow(to newCount: Int) {
        let (added, channelCount) = (count..<max(count, newCount), channelCount)
        guard !added.isEmpty else { return }
        bytes.append(contentsOf: repeatElement(0, count: added.count * stride))
        withRecords(added) { wavecrest_clear($0, added.count, channelCount) }
    }

    /// Folds frames into the record at `index`, and into those after it if `groups` says so.
    /// Gives the sum of the samples' squares.
    @discardableResult
    mutating func reduce<Sample: Reducible>(
        _ samples: UnsafePointer<Sample>, frames: Int, into index: Int, in groups: Groups = .one
    ) -> Float {
        let channelCount = channelCount
        return withRecords(index..<index + groups.count(for: frames)) {
            wavecrest_reduce(
                $0, samples, Sample.self == Int16.self, frames, channelCount, groups.first,
                groups.size)
        }
    }

    /// The same, for records in place of frames.
    mutating func merge(
        _ range: Range<Int>, of other: borrowing Records, into index: Int, in groups: Groups = .one
    ) {
        guard !range.isEmpty else { return }
        let (start, channelCount) = (range.lowerBound * stride, channelCount)
        precondition(other.channelCount == channelCount)
        precondition(start >= 0 && range.upperBound * stride <= other.bytes.count)
        other.bytes.withUnsafeBytes { sources in
            withRecords(index..<index + groups.count(for: range.count)) {
                wavecrest_merge(
                    $0, sources.baseAddress! + start, range.count, channelCount, groups.first,
                    groups.size)
            }
        }
    }

    func coarsened(into groups: Groups) -> Records {
        var coarse = Records(channelCount: channelCount, count: groups.count(for: count))
        coarse.merge(0..<count, of: self, into: 0, in: groups)
        return coarse
    }

    mutating func append(_ other: Records, droppingFirst dropped: Int) {
        bytes += other.bytes.dropFirst(dropped * stride)
    }

    private mutating func withRecords<Value>(
        _ range: Range<Int>, _ body: (UnsafeMutableRawPointer?) -> Value
    ) -> Value {
        let start = range.lowerBound * stride
        precondition(start >= 0 && range.upperBound * stride <= bytes.count)
        return bytes.withUnsafeMutableBytes { body($0.baseAddress?.advanced(by: start)) }
    }

    private func load<Value: BitwiseCopyable>(at offset: Int) -> Value {
        precondition(offset >= 0 && offset + MemoryLayout<Value>.size <= bytes.count)
        return bytes.withUnsafeBytes {
            $0.baseAddress!.loadUnaligned(fromByteOffset: offset, as: Value.self)
        }
    }

    private mutating func store<Value: BitwiseCopyable>(_ value: Value, at offset: Int) {
        precondition(offset >= 0 && offset + MemoryLayout<Value>.size <= bytes.count)
        bytes.withUnsafeMutableBytes {
            $0.baseAddress!.storeBytes(of: value, toByteOffset: offset, as: Value.self)
        }
    }
}

extension Records: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(channelCount)
        writer.write(bytes)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        channelCount = try reader.read(in: AudioBounds.channelCounts)
        bytes = try reader.readSlice()
        try reader.require(bytes.count.isMultiple(of: stride) && isPlausible)
    }

    /// Whether samples could have given these numbers, so that all that follows from them is finite.
    private var isPlausible: Bool {
        bytes.withUnsafeBytes { bytes in
            let limit = AudioBounds.largestSample
            var total = 0.0
            for index in 0..<count {
                for channel in 0..<channelCount {
                    let offset = index &* stride &+ channel &* MemoryLayout<Extent>.size
                    let extent = bytes.loadUnaligned(fromByteOffset: offset, as: Extent.self)
                    guard -limit <= extent.min, extent.min <= extent.max, extent.max <= limit,
                        extent.energy >= 0
                    else { return false }
                    total += Double(extent.energy)
                }
            }
            return total < 1e38
        }
    }
}
