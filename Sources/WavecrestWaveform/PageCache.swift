/// Reads whole pages of a summary's finest tier, given their numbers, and returns their bytes.
///
/// If it cannot, it returns nil. The levels are then wrong, so the reader's owner must note the
/// failure and discard them.
package typealias PageReader = @Sendable (_ pages: Range<Int>) -> [UInt8]?

/// Stands in for the two finest tiers of a summary that stays on disk.
///
/// A page is 64 bins of the finest tier, which make one bin of the third. A bucket needs the fine
/// tiers only at its two edges, so a picture reads about one page for each of its buckets.
struct PageCache {
    /// How many tiers it stands in for.
    static let tiers = 2
    /// The bins in a page.
    static let bins = Summary.fanOut * Summary.fanOut

    private let readPages: PageReader
    private let channelCount: Int
    /// The last few reads. A bucket starts where the one before it ended.
    private var recent: [(bins: Range<Int>, fine: LevelRecords, coarse: LevelRecords)] = []

    init(_ readPages: @escaping PageReader, channelCount: Int) {
        self.readPages = readPages
        self.channelCount = channelCount
    }

    /// The third tier of a summary, with one bin for each page, made without holding all of the second.
    static func outline(of finest: LevelRecords) -> LevelRecords {
        let groups = Grouping(of: Summary.fanOut)
        var outline = LevelRecords(channelCount: finest.channelCount)
        for start in stride(from: 0, to: finest.count, by: 256 * bins) {
            let part = finest.slice(start..<start + 256 * bins)
            outline.append(part.coarsened(into: groups).coarsened(into: groups), droppingFirst: 0)
        }
        return outline
    }

    /// Merges some bins of tier 0 or 1 into one record.
    mutating func merge(
        _ bins: Range<Int>, of tier: Int, into sums: inout LevelRecords, at index: Int
    ) {
        guard !bins.isEmpty else { return }
        let scale = tier == 0 ? 1 : Summary.fanOut
        let slot = load(bins.lowerBound * scale..<bins.upperBound * scale)
        let first = recent[slot].bins.lowerBound / scale
        sums.merge(
            bins.lowerBound - first..<bins.upperBound - first,
            of: tier == 0 ? recent[slot].fine : recent[slot].coarse, into: index)
    }

    /// The whole pages in which these bins lie.
    func read(covering bins: Range<Int>) -> LevelRecords {
        let pages = bins.lowerBound / Self.bins..<(bins.upperBound + Self.bins - 1) / Self.bins
        if let bytes = readPages(pages) {
            return LevelRecords(channelCount: channelCount, bytes: bytes[...])
        }
        let silence = [UInt8](
            repeating: 0,
            count: pages.count * Self.bins * LevelRecords.stride(channelCount: channelCount))
        return LevelRecords(channelCount: channelCount, bytes: silence[...])
    }

    /// Returns the index in `recent` of a read that has these bins.
    private mutating func load(_ bins: Range<Int>) -> Int {
        if let slot = recent.lastIndex(where: { $0.bins.contains(bins) }) { return slot }
        if recent.count == 3 { recent.removeFirst() }
        let fine = read(covering: bins)
        let first = bins.lowerBound / Self.bins * Self.bins
        recent.append(
            (first..<first + fine.count, fine, fine.coarsened(into: Grouping(of: Summary.fanOut))))
        return recent.count - 1
    }
}
