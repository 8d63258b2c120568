import WavecrestWaveform

/// A place in OLD and a place in NEW that sound alike.
struct Match {
    let old: Snippet
    let new: Snippet
    let isExact: Bool

    var offset: Int { new.frame - old.frame }

    init?(_ old: Snippet, _ new: Snippet) {
        let likeness = old.likeness(to: new)
        guard likeness.isSimilar, !old.isSilent else { return nil }
        self.old = old
        self.new = new
        isExact = likeness.isExact
    }
}

extension Fingerprint {
    /// With no more pairs of landmarks than this, all of them are compared.
    private static let fewPairs = 256
    /// How many candidates are compared on each side of a likely offset. It bounds the work for a
    /// loop, in which every landmark has a twin in each repeat.
    private static let nearest = 2

    /// The likely matches with `new`, in the order of OLD. Some of them are wrong.
    func matches(in new: Fingerprint) -> [Match] {
        let ends = [(probes.first, new.probes.first), (tail, new.tail)].map { old, new in
            old.flatMap { old in new.flatMap { Match(old, $0) } }.flatMap { $0.isExact ? $0 : nil }
        }
        // Hours of a loop have hundreds of thousands, so the list is made once and never copied.
        let candidates = self.candidates(in: new)
        var matches: [Match] = []
        matches.reserveCapacity(candidates.reduce(ends.count) { $0 + $1.count })
        if let first = ends[0] { matches.append(first) }
        for (landmark, twins) in zip(landmarks, candidates) {
            matches += twins.sorted().compactMap { Match(landmark, new.landmarks[$0]) }
        }
        if let last = ends[1] { matches.append(last) }
        return matches
    }

    /// For each landmark, those of `new` that are as far from a neighbour as it is.
    private func candidates(in new: Fingerprint) -> [[Int]] {
        guard landmarks.count * new.landmarks.count > Self.fewPairs else {
            return landmarks.map { _ in Array(new.landmarks.indices) }
        }
        let newGaps = Dictionary(grouping: new.gaps, by: \.frames)
        var candidates = [[Int]](repeating: [], count: landmarks.count)
        func add(_ twin: Int, to landmark: Int) {
            if !candidates[landmark].contains(twin) { candidates[landmark].append(twin) }
        }
        for gap in gaps {
            // A lossy encoding may move a landmark by a frame.
            for twins in (gap.frames - 1...gap.frames + 1).compactMap({ newGaps[$0] }) {
                // Offsets tend to lie near 0, or near the difference in length.
                for offset in Set([0, new.frameCount - frameCount]) {
                    let place = landmarks[gap.first].frame + offset
                    let middle = twins.partitionPoint { new.landmarks[$0.first].frame >= place }
                    let near = middle - Self.nearest..<middle + Self.nearest
                    for twin in twins[near.clamped(to: twins.indices)] {
                        add(twin.first, to: gap.first)
                        add(twin.last, to: gap.last)
                    }
                }
            }
        }
        return candidates
    }

    /// From each landmark to the next two, since the other file may lack one.
    private var gaps: [(first: Int, last: Int, frames: Int)] {
        landmarks.indices.flatMap { first in
            (first + 1..<min(first + 3, landmarks.count)).map {
                (first, $0, landmarks[$0].frame - landmarks[first].frame)
            }
        }
    }
}

extension Array {
    /// The index of the first element that passes `test`. All those after it must pass too.
    func partitionPoint(where test: (Element) -> Bool) -> Int {
        indices.partitionPoint { test(self[$0]) }
    }
}
