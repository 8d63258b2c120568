/// How a shape moves in SVG.
enum Motion: Hashable {
    /// A stroke that changes from each path to the next, and then to the first again. All the paths
    /// have the same kinds of steps.
    case morph([Path], width: Double, Paint, period: Double)
    /// A boundary that moves to and fro along a line. The shapes `behind` show on the side where
    /// the line starts, and the shapes `ahead` on the other.
    case swing(Course, behind: [Shape], ahead: [Shape], period: Double, time: Double)

    struct Course: Hashable {
        var path: Path
        var length: Double
        var width: Double
    }
}
