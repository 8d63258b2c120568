/// Moves shapes, or mirrors them while their text stays readable.
struct Placement {
    private var offset = Point(x: 0, y: 0)
    private var mirrors = false
    /// Where the shapes' own canvas lies on the new one, in fractions of it. Gradients span that.
    private var part: Rect?

    init(movingBy offset: Point) { self.offset = offset }

    /// Moves a whole canvas of `size` onto a larger `canvas`.
    init(moving size: Size, to corner: Point, on canvas: Size) {
        offset = corner
        part = Rect(
            x: corner.x / canvas.width, y: corner.y / canvas.height,
            width: size.width / canvas.width, height: size.height / canvas.height)
    }

    init(mirroringIn width: Double) {
        offset.x = width
        mirrors = true
    }

    func place(_ shapes: [Shape]) -> [Shape] { shapes.map { Shape(kind: place($0.kind)) } }

    private func place(_ kind: Shape.Kind) -> Shape.Kind {
        switch kind {
        case .rectangles(let rects, let radius, let paint):
            return .rectangles(rects.map(place), cornerRadius: radius, place(paint))
        case .fill(let path, let paint):
            return .fill(path.mapped(place), place(paint))
        case .stroke(let path, let width, let paint):
            return .stroke(path.mapped(place), width: width, place(paint))
        case .text(var text):
            text.origin = place(text.origin)
            if mirrors { text.anchor = TextAnchor(share: 1 - text.anchor.share) }
            return .text(text)
        case .image(let image, let rect):
            return .image(image, place(rect))
        case .photo(let photo, let rect, let radius):
            return .photo(photo, place(rect), cornerRadius: radius)
        case .group(let shapes, let opacity):
            return .group(place(shapes), opacity: opacity)
        case .animation(let still, let motion):
            return .animation(still: place(still), place(motion))
        }
    }

    private func place(_ motion: Motion) -> Motion {
        switch motion {
        case .morph(let paths, let width, let paint, let period):
            return .morph(
                paths.map { $0.mapped(place) }, width: width, place(paint), period: period)
        case .swing(var course, let behind, let ahead, let period, let time):
            course.path = course.path.mapped(place)
            return .swing(
                course, behind: place(behind), ahead: place(ahead), period: period, time: time)
        }
    }

    private func place(_ point: Point) -> Point {
        Point(x: offset.x + (mirrors ? -point.x : point.x), y: offset.y + point.y)
    }

    private func place(_ rect: Rect) -> Rect {
        let corner = place(Point(x: mirrors ? rect.maxX : rect.x, y: rect.y))
        return Rect(x: corner.x, y: corner.y, width: rect.width, height: rect.height)
    }

    private func place(_ paint: Paint) -> Paint {
        mirrors ? paint.mirrored : part.map(paint.confined) ?? paint
    }
}
