import Glibc

/// `contrast=auto`: spreads levels that lie close together, as those of an hour of speech do.
///
/// It maps levels through a rising line with two bends, so no two change places and 0 stays 0. The
/// player's features/contrast.js follows the same rules.
enum Contrast {
    /// The levels of shorter buckets ripple with the cycles of a low tone, which is no structure.
    private static let leastSeconds = 0.1
    /// Where the quiet and the loud levels are moved to, as parts of the largest.
    private static let quietGoal: Float = 0.25
    private static let loudGoal: Float = 0.92
    /// The distance in decibels from quiet to loud grows by at most this factor.
    private static let mostStretch: Float = 10

    /// `seconds` is the length of the bucket that one level stands for.
    static func spread(_ lanes: [[Float]], seconds: Double) -> [[Float]] {
        let top = lanes.joined().max() ?? 0
        // Pauses would otherwise count as the quiet levels, and leave the rest as even as it was.
        let sounding = lanes.joined().filter { $0 > 0.05 * top }.sorted()
        guard seconds >= leastSeconds, !sounding.isEmpty else { return lanes }
        let quiet = sounding[sounding.count / 10]
        let loud = sounding[sounding.count * 19 / 20]
        let ratio = quiet / loud
        // Levels within 4 % of each other count as steady. From there to 8 % the effect fades in.
        let strength = min(max((0.96 - ratio) / 0.04, 0), 1)
        guard strength > 0, ratio > quietGoal else { return lanes }

        let stretch = 1 + (min(log(quietGoal) / log(ratio), mostStretch) - 1) * strength
        let newLoud = loud + max(loudGoal * top - loud, 0) * min(stretch - 1, 1)
        let newQuiet = newLoud * pow(ratio, stretch)
        return lanes.map { lane in
            lane.map { level in
                if level <= quiet { return level / quiet * newQuiet }
                if level <= loud {
                    return min(
                        newQuiet + (level - quiet) / (loud - quiet) * (newLoud - newQuiet), newLoud)
                }
                return min(newLoud + (level - loud) / (top - loud) * (top - newLoud), top)
            }
        }
    }
}
