import WavecrestBytes
private import WavecrestCReduce

/// The lowest sample, the highest sample and the energy of one channel over a run of frames.
struct ChannelLevels: BitwiseCopyable {
    var min: Float
    var max: Float
    /// The sum of the squared samples.
    var energy: Float
}

/// The lowest and highest value of the channels' mean, as 16-bit integers. It is kept so that
/// `peaks.dat` can match audiowaveform's mono output exactly.
struct MonoMix: BitwiseCopyable {
    var min: Int16
    var max: Int16
}

/// The kinds of sample that records can be made from.
protocol Reducible {}
extension Float: Reducible {}
extension Int16: Reducible {}

/// Splits a sequence of frames or records into consecutive groups, each of which is merged into one
/// record. All groups have `size` items, except that the first may be shorter.
struct Grouping {
    static let one = Grouping(of: .max)

    let size: Int
    /// The number of items in the first group.
    let first: Int

    /// `phase` is how many items of the first group came before this sequence. With a size of 256
    /// and a phase of 100, the groups have 156, 256, 256… items.
    init(of size: Int, phase: Int = 0) {
        self.size = size
        first = size - phase
    }

    func count(for things: Int) -> Int {
        things > first ? 2 + (things - first - 1) / size : things.signum()
    }
}

/// A list of records, each of which measures one bin or bucket. A record is one `ChannelLevels` for
/// each channel, followed by a `MonoMix`.
///
/// The records are kept as the bytes that are stored on disk, so that loading a large summary
/// copies nothing.
struct LevelRecords: Sendable {
    let channelCount: Int
    private var bytes: ArraySlice<UInt8> = []

    private var mixOffset: Int { channelCount * MemoryLayout<ChannelLevels>.size }
    private var stride: Int { Self.stride(channelCount: channelCount) }
    var storage: ArraySlice<UInt8> { bytes }
    var count: Int { bytes.count / stride }
    var byteCount: Int { bytes.count }

    static func stride(channelCount: Int) -> Int {
        channelCount * MemoryLayout<ChannelLevels>.size + MemoryLayout<MonoMix>.size
    }

    /// `count` records that have measured nothing yet.
    init(channelCount: Int, count: Int = 0) {
        self.channelCount = channelCount
        grow(to: count)
    }

    /// Records from the bytes of some that were checked before.
    init(channelCount: Int, bytes: ArraySlice<UInt8>) {
        self.channelCount = channelCount
        self.bytes = bytes
    }

    /// Some of the records, without a copy.
    func slice(_ range: Range<Int>) -> LevelRecords {
        LevelRecords(
            channelCount: channelCount,
            bytes: bytes.dropFirst(range.lowerBound * stride).prefix(range.count * stride))
    }

    subscript(index: Int, channel channel: Int) -> ChannelLevels {
        get { load(at: index * stride + channel * MemoryLayout<ChannelLevels>.size) }
        set { store(newValue, at: index * stride + channel * MemoryLayout<ChannelLevels>.size) }
    }

    subscript(mix index: Int) -> MonoMix {
        get { load(at: index * stride + mixOffset) }
        set { store(newValue, at: index * stride + mixOffset) }
    }

    mutating func reserve(_ count: Int) { bytes.reserveCapacity(count * stride) }

    mutating func grow(to newCount: Int) {
        let added = count..<max(count, newCount)
        let channelCount = channelCount
        guard !added.isEmpty else { return }
        bytes.append(contentsOf: repeatElement(0, count: added.count * stride))
        withRecords(added) { wavecrest_clear($0, added.count, channelCount) }
    }

    /// Measures frames and merges the result into the records from `index` on, one record for each
    /// group. Returns the sum of the samples' squares.
    @discardableResult
    mutating func reduce<Sample: Reducible>(
        _ samples: UnsafePointer<Sample>, frames: Int, into index: Int, in groups: Grouping = .one
    ) -> Float {
        let channelCount = channelCount
        return withRecords(index..<index + groups.count(for: frames)) {
            wavecrest_reduce(
                $0, samples, Sample.self == Int16.self, frames, channelCount, groups.first,
                groups.size)
        }
    }

    /// Merges records of `other` into the records from `index` on, one record for each group.
    mutating func merge(
        _ range: Range<Int>, of other: borrowing LevelRecords, into index: Int,
        in groups: Grouping = .one
    ) {
        guard !range.isEmpty else { return }
        let start = range.lowerBound * stride
        let channelCount = channelCount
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

    func coarsened(into groups: Grouping) -> LevelRecords {
        var coarse = LevelRecords(channelCount: channelCount, count: groups.count(for: count))
        coarse.merge(0..<count, of: self, into: 0, in: groups)
        return coarse
    }

    mutating func append(_ other: LevelRecords, droppingFirst dropped: Int) {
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

extension LevelRecords: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(channelCount)
        writer.write(bytes)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        channelCount = try reader.read(in: AudioBounds.channelCounts)
        bytes = try reader.readSlice()
        try reader.require(bytes.count.isMultiple(of: stride) && isPlausible)
    }

    /// Whether real samples could have produced these records. Checking that on load ensures that
    /// every level computed from them is finite.
    private var isPlausible: Bool {
        bytes.withUnsafeBytes { bytes in
            let limit = AudioBounds.largestSample
            var total = 0.0
            for index in 0..<count {
                for channel in 0..<channelCount {
                    let offset = index &* stride &+ channel &* MemoryLayout<ChannelLevels>.size
                    let extent = bytes.loadUnaligned(fromByteOffset: offset, as: ChannelLevels.self)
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
