/// Finds the stretches in which every channel stays under a threshold.
struct SilenceFinder {
    /// The first silences that are long enough, in frames.
    private(set) var silences: [Range<Int>] = []
    /// `count` and `longest` also cover the silences that did not fit in the list.
    private(set) var count = 0
    private(set) var longest: Range<Int>?
    private(set) var firstSound: Int?
    /// The frame after the latest sound.
    private(set) var quietSince = 0

    private let threshold: Float
    private let shortest: Int

    init(threshold: Float, shortest: Int) {
        self.threshold = threshold
        self.shortest = max(shortest, 1)
    }

    /// Cuts the block into pieces as long as the shortest silence that counts. No such silence can
    /// lie between two sounds of one piece, so only each piece's first and last sound are needed.
    mutating func add(_ block: PlanarBlock) {
        func sounds(_ frame: Int) -> Bool {
            (0..<block.channelCount).contains { abs(block[$0][frame]) >= threshold }
        }
        for start in stride(from: 0, to: block.count, by: shortest) {
            let piece = start..<min(start + shortest, block.count)
            guard let first = piece.first(where: sounds), let last = piece.last(where: sounds)
            else { continue }
            firstSound = firstSound ?? block.position + first
            endSilence(at: block.position + first)
            quietSince = block.position + last + 1
        }
    }

    mutating func endSilence(at frame: Int) {
        let silence = quietSince..<frame
        guard silence.count >= shortest else { return }
        count += 1
        if silence.count > longest?.count ?? 0 { longest = silence }
        if silences.count < Analysis.mostSilences { silences.append(silence) }
    }
}
