/// The matches that best explain NEW as OLD with few edits. They run forwards in both files.
///
/// Each match earns points and each change of offset costs some, also one at the start or the end.
/// So a loop, which matches itself at many offsets, gets the offset that needs the fewest edits.
struct Chain {
    /// The best chain that ends with one match.
    private struct Link {
        var score = -Double.infinity
        var index: Int?
    }

    /// A Fenwick tree, which finds the best link before some place in NEW in logarithmic time.
    private struct BestLinks {
        private var nodes: [Link]

        init(count: Int) { nodes = Array(repeating: Link(), count: count + 1) }

        mutating func insert(_ link: Link, at place: Int) {
            var node = place + 1
            while node < nodes.count {
                if link.score >= nodes[node].score { nodes[node] = link }
                node += node & -node
            }
        }

        func best(before place: Int) -> Link {
            var best = Link()
            var node = place
            while node > 0 {
                if nodes[node].score > best.score { best = nodes[node] }
                node -= node & -node
            }
            return best
        }
    }

    private static let editCost = 2.5

    private(set) var matches: [Match] = []
    /// Above 0 if the matches are worth more than the edits cost.
    private(set) var score = -Double.infinity

    /// `all` is in the order of OLD. `growth` is how many frames longer NEW is.
    init(among all: [Match], growth: Int) {
        let places = Set(all.map(\.new.frame)).sorted()
        let ranks = all.map { match in places.partitionPoint { $0 >= match.new.frame } }
        var tree = BestLinks(count: places.count)
        var latestByOffset = [0: Link(score: 0)]
        var links: [Link] = []
        var previous: [Int?] = []
        links.reserveCapacity(all.count)
        previous.reserveCapacity(all.count)
        var inserted = 0
        for (index, match) in all.enumerated() {
            // Two matches of one old place cannot follow each other.
            while all[inserted].old.frame < match.old.frame {
                tree.insert(links[inserted], at: ranks[inserted])
                inserted += 1
            }
            var before = tree.best(before: ranks[index])
            if before.score < 0 { before = Link(score: 0) }
            before.score -= Self.editCost
            // In a tie the edit comes as late as it can, so a repeat that is added is at the end.
            if let same = latestByOffset[match.offset], same.score > before.score { before = same }
            links.append(Link(score: before.score + (match.isExact ? 1.5 : 1), index: index))
            previous.append(before.index)
            latestByOffset[match.offset] = links[index]
        }
        var last: Int?
        for (link, match) in zip(links, all) {
            let total = link.score - (match.offset == growth ? 0 : Self.editCost)
            guard total > score else { continue }
            score = total
            last = link.index
        }
        guard let last else { return }
        matches = sequence(first: last) { previous[$0] }.reversed().map { all[$0] }
    }
}
