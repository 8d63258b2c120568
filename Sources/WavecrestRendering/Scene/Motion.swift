/// How a shape moves in SVG.
enum Motion: Hashable {
    /// A stroke that passes through paths of like steps, and ends on the first again.
    case morph([Path], width: Double, Paint, period: Double)
    /// A boundary that swings along a wide track, with one drawing behind it and one ahead.
    case swing(Track, behind: [Shape], ahead: [Shape], period: Double, time: Double)

    struct Track: Hashable {
        var path: Path
        var length: Double
        var width: Double
    }
}
