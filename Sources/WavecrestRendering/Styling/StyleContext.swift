/// All that a style is given to draw one lane.
public struct StyleContext: Sendable {
    /// The canvas of this lane, in points.
    public var size: Size
    /// The levels to draw.
    public var lane: Lane
    /// From 0 to 1 across the lane. Without one, everything counts as played.
    public var playhead: Double?
    /// For what has been played.
    public var color: Paint
    /// For what lies beyond the playhead.
    public var unplayedColor: Paint
    /// The amplitude under the playhead, or the largest if there is none. For styles that show a
    /// moment rather than a stretch of time.
    public var level: Double
    /// In a tinted picture, the colours of each level. The two paints are gradients through them.
    var levelColors: (played: [Color], unplayed: [Color])?

    /// A context in which to call a style directly, as in a test.
    public init(
        size: Size, lane: Lane, playhead: Double? = nil, color: Paint = Paint(.played),
        unplayedColor: Paint = Paint(.unplayed)
    ) {
        self.size = size
        self.lane = lane
        self.playhead = playhead?.clamped(0, 1)
        self.color = color
        self.unplayedColor = unplayedColor
        level = lane.amplitude(at: playhead)
    }

    /// `color` up to the playhead and `unplayedColor` beyond it, for shapes that cross it.
    public var progressPaint: Paint { color.changing(to: unplayedColor, at: playhead ?? 1) }

    /// How many of `count` equal bars have their centre at or before the playhead.
    public func playedCount(of count: Int) -> Int {
        Int((Double(count) * (playhead ?? 1) + 0.5 + 1e-9).clamped(0, Double(count)))
    }

    /// Shapes for equally spaced bars, given from left to right. Each bar is wholly in `color` or
    /// wholly in `unplayedColor`, by the side of the playhead on which its centre lies.
    public func bars(_ rects: [Rect], cornerRadius: Double) -> [Shape] {
        // Bars that touch stay together, and take their colours from the gradients.
        let touch = rects.count > 1 && rects[1].x - rects[0].x < 1
        return (touch ? sides(of: rects) : split(rects)).map { rects, paint in
            // Bars under a point wide touch. As one outline they show no pale seams.
            rects.count > 1 && rects[1].x - rects[0].x < 1
                ? .fill(Path(outlining: rects), paint: paint)
                : .rectangles(rects, cornerRadius: cornerRadius, paint: paint)
        }
    }

    /// Groups equally spaced items by their paint: the played and the unplayed, or in a tinted
    /// picture those of each colour.
    func split<Item>(_ items: [Item]) -> [(items: [Item], paint: Paint)] {
        guard let levelColors, levelColors.played.count == items.count else {
            return sides(of: items)
        }
        let played = playedCount(of: items.count)
        let colors = levelColors.played[..<played] + levelColors.unplayed[played...]
        return Self.group(items, by: colors.map(Paint.init)).filter { $0.paint.solid?.alpha != 0 }
    }

    /// The same, but the colour changes exactly at the playhead, even inside an item.
    func splitExactly<Item>(_ items: [Item]) -> [(items: [Item], paint: Paint)] {
        guard let levelColors else { return [(items, progressPaint)] }
        let paints = zip(levelColors.played, levelColors.unplayed).map {
            Paint($0).changing(to: Paint($1), at: playhead ?? 1)
        }
        return Self.group(items, by: paints)
    }

    /// In the order in which the paints first appear.
    private static func group<Item>(_ items: [Item], by paints: [Paint]) -> [(
        items: [Item], paint: Paint
    )] {
        var groups = Dictionary(grouping: zip(items, paints), by: \.1)
        return paints.compactMap { paint in
            groups.removeValue(forKey: paint).map { ($0.map(\.0), paint) }
        }
    }

    /// The played items and the unplayed, each with its paint, leaving out an empty side.
    private func sides<Item>(of items: [Item]) -> [(items: [Item], paint: Paint)] {
        let played = playedCount(of: items.count)
        return [(Array(items[..<played]), color), (Array(items[played...]), unplayedColor)]
            .filter { !$0.0.isEmpty }
    }
}
