private import WavecrestCReduce
import WavecrestSystem

/// What one channel does in a stretch of frames.
struct Extent: BitwiseCopyable {
    var min = Float.infinity
    var max = -Float.infinity
    /// The sum of the squared samples.
    var energy: Float = 0
}

/// The least and greatest integer mean of the channels, in 16 bits.
struct Mix: BitwiseCopyable {
    var min = Int16.max
    var max = Int16.min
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
        let oldCount = count
        guard newCount > oldCount else { return }
        bytes.append(contentsOf: repeatElement(0, count: (newCount - oldCount) * stride))
        for index in oldCount..<newCount {
            for channel in 0..<channelCount { self[index, channel: channel] = Extent() }
            self[mix: index] = Mix()
        }
    }

    mutating func reduce(_ samples: UnsafePointer<Float>, frames: Int, into index: Int) {
        let (stride, channelCount) = (stride, channelCount)
        bytes.withUnsafeMutableBytes { bytes in
            precondition(index >= 0 && (index + 1) * stride <= bytes.count)
            wavecrest_reduce(bytes.baseAddress! + index * stride, samples, frames, channelCount)
        }
    }

    mutating func merge(_ range: Range<Int>, of other: borrowing Records, into index: Int) {
        for channel in 0..<channelCount {
            var merged = self[index, channel: channel]
            for source in range {
                let extent = other[source, channel: channel]
                merged.min = extent.min < merged.min ? extent.min : merged.min
                merged.max = extent.max > merged.max ? extent.max : merged.max
                merged.energy += extent.energy
            }
            self[index, channel: channel] = merged
        }
        var merged = self[mix: index]
        for source in range {
            let mix = other[mix: source]
            merged = Mix(min: min(merged.min, mix.min), max: max(merged.max, mix.max))
        }
        self[mix: index] = merged
    }

    /// Every `factor` records as one. The first lies `phase` records into its group.
    func coarsened(by factor: Int, phase: Int = 0) -> Records {
        guard factor > 1, count > 0 else { return self }
        var coarse = Records(channelCount: channelCount, count: (phase + count - 1) / factor + 1)
        let all = 0..<count
        for index in 0..<coarse.count {
            let first = index * factor - phase
            coarse.merge((first..<first + factor).clamped(to: all), of: self, into: index)
        }
        return coarse
    }

    mutating func append(_ other: Records, droppingFirst dropped: Int) {
        bytes += other.bytes.dropFirst(dropped * stride)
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
        let limit = AudioBounds.largestSample
        var total = 0.0
        for index in 0..<count {
            for channel in 0..<channelCount {
                let extent = self[index, channel: channel]
                guard -limit <= extent.min, extent.min <= extent.max, extent.max <= limit,
                    extent.energy >= 0
                else { return false }
                total += Double(extent.energy)
            }
        }
        return total < 1e38
    }
}
