/// A guess at how NEW was made from OLD: by which offsets, gain and order of channels.
struct Alignment {
    /// A part of OLD that lies in NEW at one offset. Between two spans there is an edit.
    struct Span {
        /// How many frames later it is in NEW.
        let offset: Int
        /// The frames of OLD from its first match to its last. It reaches further both ways.
        let known: ClosedRange<Int>
    }

    /// A lossy encoding may move a landmark by this many frames, which is then no edit.
    private static let jitter = 4
    /// So many matches at one offset, or so many exact ones, do not come by chance.
    private static let manyMatches = 8
    /// The gain and the channels are found from no more matches than this.
    private static let mostMatches = 2000

    private(set) var spans = [Span(offset: 0, known: 0...0)]
    /// Negative if the polarity is inverted.
    private(set) var gain = 1.0
    /// The channel of NEW for each channel of OLD.
    private(set) var channelOrder: [Int]
    /// Whether it has too many matches to be chance.
    private(set) var isCertain = false
    /// Whether most matches are the same but for rounding, as they are not after a lossy encoding.
    private(set) var isExact = true
    /// The typical size of the difference, as a share of the sound.
    private var roughness = 0.0

    /// No change at all.
    init(channelCount: Int) { channelOrder = Array(0..<channelCount) }

    private init(_ matches: [Match], channelCount: Int) {
        spans = Self.spans(of: matches)
        let exactCount = matches.count(where: \.isExact)
        isCertain =
            exactCount >= Self.manyMatches || matches.count >= Self.manyMatches * spans.count
        isExact = 2 * exactCount > matches.count
        let some = stride(from: 0, to: matches.count, by: matches.count / Self.mostMatches + 1)
            .map { matches[$0] }
        channelOrder = Self.channelOrder(of: some, channelCount: channelCount)
        let likenesses = some.map { $0.old.likeness(to: $0.new, order: channelOrder) }
        roughness = likenesses.map(\.error).sorted()[likenesses.count / 2].squareRoot()
        gain = Self.gain(of: likenesses)
    }

    /// The alignments that are worth trying on the samples, with the likeliest first.
    static func candidates(old: Fingerprint, new: Fingerprint) -> [Alignment] {
        let probes = zip(old.probes, new.probes).filter { !$0.isSilent || !$1.isSilent }
        let unmoved = probes.compactMap { Match($0, $1) }
        let chain = Chain(among: old.matches(in: new), growth: new.frameCount - old.frameCount)
        let fewest = min(old.landmarks.count, new.landmarks.count)
        var found: [Alignment] = []
        if !chain.matches.isEmpty, chain.score > 0 || 4 * chain.matches.count >= fewest {
            found.append(Alignment(chain.matches, channelCount: old.channelCount))
        }
        if 2 * unmoved.count > probes.count, found.first?.spans.map(\.offset) != [0] {
            let isLikelier = 10 * unmoved.count(where: \.isExact) >= 9 * probes.count
            found.insert(
                Alignment(unmoved, channelCount: old.channelCount), at: isLikelier ? 0 : found.count
            )
        }
        return found
    }

    /// Whether comparing by the other would give the same regions.
    func isEquivalent(to other: Alignment) -> Bool {
        spans.count == 1 && other.spans.map(\.offset) == [spans[0].offset]
            && channelOrder == other.channelOrder
            && abs(other.gain / gain - 1) <= max(roughness / 4, 2e-6)
    }

    private static func spans(of matches: [Match]) -> [Span] {
        func grouped<Item>(_ items: [Item], joining belong: (Item, Item) -> Bool) -> [[Item]] {
            items.reduce(into: []) { groups, item in
                if let last = groups.last?.last, belong(last, item) {
                    groups[groups.count - 1].append(item)
                } else {
                    groups.append([item])
                }
            }
        }
        func isExact(_ run: [Match]) -> Bool { 2 * run.count(where: \.isExact) > run.count }
        let runs = grouped(matches) { $0.offset == $1.offset }
        return grouped(runs) {
            abs($0[0].offset - $1[0].offset) <= jitter && !(isExact($0) && isExact($1))
        }.map { runs in
            let all = Array(runs.joined())
            let offset = all.map(\.offset).sorted()[all.count / 2]
            // A filter turns the phase of a steady tone, and so moves its only landmark a little.
            let isDoubtful = matches.count < 3 && abs(offset) <= jitter && !isExact(all)
            return Span(
                offset: isDoubtful ? 0 : offset,
                known: all[0].old.frame...all[all.count - 1].old.frame)
        }
    }

    /// The median, with more weight on the cleaner matches. A part that was turned down, faded or
    /// clipped then does not move it.
    private static func gain(of likenesses: [Snippet.Likeness]) -> Double {
        let votes = likenesses.filter(\.isSimilar).sorted { $0.gain < $1.gain }
            .map { (gain: $0.gain, weight: 1 / max($0.error, 1e-9).squareRoot()) }
        var rest = votes.reduce(0) { $0 + $1.weight } / 2
        for vote in votes {
            rest -= vote.weight
            if rest <= 0 { return vote.gain }
        }
        return 1
    }

    /// Gives each old channel the new one that is nearest to it, if that is a far better fit than
    /// leaving them in order.
    private static func channelOrder(of matches: [Match], channelCount: Int) -> [Int] {
        let channels = Array(0..<channelCount)
        func total(_ term: (Match) -> Double) -> Double { matches.reduce(0) { $0 + term($1) } }
        let old = channels.map { channel in total { $0.old.energy(of: channel) } }
        let new = channels.map { channel in total { $0.new.energy(of: channel) } }
        let gain = (new.reduce(0, +) / old.reduce(0, +)).squareRoot()
        let distances = channels.map { from in
            channels.map { to in
                let product = total { $0.old.dot(from, with: $0.new, to) }
                return new[to] + gain * gain * old[from] - 2 * gain * abs(product)
            }
        }
        func misfit(_ order: [Int]) -> Double {
            channels.reduce(0) { $0 + distances[$1][order[$1]] }
        }
        var order: [Int] = []
        for row in distances {
            order += channels.filter { !order.contains($0) }.sorted { row[$0] < row[$1] }.prefix(1)
        }
        let noise = 1e-9 * new.reduce(0, +)
        return 4 * misfit(order) + noise < misfit(channels) ? order : channels
    }
}
