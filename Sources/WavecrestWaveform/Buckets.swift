import WavecrestBytes

/// How a range of frames is cut into consecutive buckets.
package struct Buckets: Sendable, Hashable {
    /// `frames / parts` frames, kept as a fraction so that edges do not drift.
    package struct Width: Sendable, Hashable {
        package let frames: Int
        package let parts: Int

        package init(frames: Int, parts: Int = 1) {
            precondition(frames > 0 && parts > 0)
            self.frames = frames
            self.parts = parts
        }

        package var value: Double { Double(frames) / Double(parts) }

        /// How many buckets of this width cover `length` frames, the last one partly.
        package func count(covering length: Int) -> Int {
            Int(clamping: (Int128(length) * Int128(parts) + Int128(frames - 1)) / Int128(frames))
        }
    }

    /// The frames that the buckets cover. Never empty.
    package private(set) var range: Range<Int>
    package let count: Int
    package let width: Width
    private let origin: Int
    private var grain = 1

    /// `count` buckets of equal width.
    package init(_ range: Range<Int>, count: Int) {
        self.init(range, width: Width(frames: range.count, parts: count))
    }

    /// As many buckets of `width` as cover the range.
    package init(_ range: Range<Int>, width: Width) {
        precondition(!range.isEmpty && range.lowerBound >= 0)
        self.range = range
        self.width = width
        origin = range.lowerBound
        count = width.count(covering: range.count)
    }

    /// The same buckets with every edge rounded to a multiple of `grain` frames, or to the end of
    /// the audio. Their levels then reveal no detail finer than the grain.
    package func snapped(toGrain grain: Int, audioFrames: Int) -> Buckets {
        var snapped = self
        let end = min((range.upperBound + grain - 1) / grain * grain, audioFrames)
        snapped.range = range.lowerBound / grain * grain..<end
        snapped.grain = grain
        return snapped
    }

    /// The same buckets, with the first and the last cut down to `range`.
    func trimmed(to range: Range<Int>) -> Buckets {
        var trimmed = self
        trimmed.range = range
        return trimmed
    }

    /// The frame at which bucket `index` begins; `count` gives the end of the last. A bucket that
    /// is left with no frames repeats the next.
    package func edge(_ index: Int) -> Int {
        guard index < count else { return range.upperBound }
        let offset = width.parts.dividingFullWidth(index.multipliedFullWidth(by: width.frames))
        let edge = origin + offset.quotient
        return grain == 1 ? edge : edge / grain * grain
    }

    /// The bucket that `frame` lies in.
    func index(containing frame: Int) -> Int {
        (1..<count).partitionPoint { edge($0) > frame } - 1
    }

    /// Whether every bucket begins on a multiple of `size`.
    func begin(onMultiplesOf size: Int) -> Bool {
        if grain.isMultiple(of: size) { return true }
        let isWhole = width.frames.isMultiple(of: width.parts)
        return range.lowerBound.isMultiple(of: size)
            && (count == 1
                || origin.isMultiple(of: size) && isWhole
                    && (width.frames / width.parts).isMultiple(of: size))
    }
}

extension Buckets: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        for number in [range.upperBound, origin, width.frames, width.parts, count, grain] {
            writer.write(number)
        }
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let end = try reader.read(in: 1...AudioBounds.frames.upperBound)
        origin = try reader.read(in: 0...end - 1)
        width = Width(
            frames: try reader.read(in: 1...Int.max), parts: try reader.read(in: 1...Int.max))
        count = try reader.read(in: 1...width.count(covering: end - origin))
        grain = try reader.read(in: 1...end + (1 << 20))
        range = origin / grain * grain..<end
    }
}
