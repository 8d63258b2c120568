/// Finds room for markers' labels: on the canvas, and clear of each other.
///
/// A label lies on a tag of its marker's colour, so it reads over any waveform on any page. It
/// moves by a row when its place is taken, and is left out when the rows run out.
struct Labels {
    private static let height = 14.0
    private static let padding = 4.0
    private static let gap = 2.0
    private static let mostRows = 4

    private let size: Size
    private var taken: [Rect] = []
    private(set) var shapes: [Shape] = []

    init(on size: Size) { self.size = size }

    mutating func keepClear(of rects: [Rect]) { taken += rects }

    /// Places a marker's label to the right of its dot, or to the left if there is no room.
    mutating func add(_ marker: Marker, beside dot: Rect) {
        let canvasWidth = size.width
        add(marker, middle: dot.y + dot.height / 2) { width in
            let sides = [dot.maxX + Self.gap, dot.x - Self.gap - width]
            let fitting = sides.filter { $0 >= 0 && $0 + width <= canvasWidth }
            return fitting.isEmpty ? [sides[0]] : fitting
        }
    }

    mutating func add(_ marker: Marker, centredOn point: Point) {
        add(marker, middle: point.y) { [point.x - $0 / 2] }
    }

    private mutating func add(
        _ marker: Marker, middle: Double, lefts: (_ width: Double) -> [Double]
    ) {
        let text = Text.fitting(
            Text.printable(marker.label), in: size.width.rounded(.down) - 2 * Self.padding)
        guard !text.isEmpty, size.height >= Self.height else { return }
        let width = (Text.width(of: text) + 2 * Self.padding).rounded(.up)
        let top = (middle - Self.height / 2).rounded().clamped(0, size.height - Self.height)
        let pitch = Self.height + Self.gap
        let step = middle > size.height / 2 ? -pitch : pitch
        // Labels may cover only half of the height, or they would hide the progress of a low waveform.
        let rows = Int(((size.height / 2 + Self.gap) / pitch).clamped(1, Double(Self.mostRows)))
        for row in 0..<rows {
            for left in lefts(width) {
                let tag = Rect(
                    x: left.rounded(), y: top + Double(row) * step, width: width,
                    height: Self.height
                )
                .kept(on: size)
                guard !taken.contains(where: tag.overlaps) else { continue }
                taken.append(tag)
                shapes.append(
                    .rectangles([tag], cornerRadius: 3, paint: Paint(marker.color.opaque)))
                shapes.append(
                    .text(
                        text, at: Point(x: tag.x + tag.width / 2, y: tag.y + 10.5), anchor: .center,
                        color: marker.color.isLight ? Color(rgb: 0x16181D) : .white))
                return
            }
        }
    }
}
