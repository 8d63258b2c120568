/// Where a summary's segments begin. A segment that lies between two of these cuts is a *cell*.
///
/// The cuts do not depend on the audio's length. So the cells that are decoded while a file arrives
/// are those that decoding the whole file would give, bit for bit.
///
/// AAC's noise depends on where a decoder started. So a segment of AAC that begins at a cut takes a
/// new decoder at each later cut. It then sees the summary's samples, and can share its decode.
enum Grid {
    /// No cut is made this close to the end.
    private static let shortestLastSegment = 1 << 14

    /// The cut after this one. Cells are short at first, so that short audio uses every core too.
    static func cut(after cut: Int) -> Int {
        let octave = 1 << (Int.bitWidth - 1 - max(cut, 1).leadingZeroBitCount)
        return cut + (cut < 1 << 22 ? 1 << 19 : max(1 << 20, octave / 64))
    }

    /// The cells from the cut `start` on that end at `end` or before.
    static func cells(from start: Int, upTo end: Int) -> [Range<Int>] {
        let cuts = Array(sequence(first: start, next: cut(after:)).prefix { $0 <= end })
        return zip(cuts, cuts.dropFirst()).map { $0..<$1 }
    }

    /// The segments of the audio from the cut `start` on. The last one has no end.
    static func segments(of shape: AudioShape, from start: Int = 0) -> [Range<Int>] {
        let end = shape.canSeek ? (shape.frames ?? 0) - shortestLastSegment : 0
        let whole = cells(from: start, upTo: end)
        return whole + [(whole.last?.upperBound ?? start)..<AudioShape.everything.upperBound]
    }

    static func cuts(of shape: AudioShape) -> [Int] { segments(of: shape).map(\.lowerBound) }
}
