/// One thing drawn in a scene.
public struct Shape: Hashable, Sendable {
    enum Kind: Hashable {
        case rectangles([Rect], cornerRadius: Double, Paint)
        case fill(Path, Paint)
        case stroke(Path, width: Double, Paint)
        case text(Text)
        case image(IndexedImage, Rect)
        case photo(Photo, Rect, cornerRadius: Double)
        /// Shapes that are drawn together, and then laid on the scene with this opacity.
        case group([Shape], opacity: Double)
        /// `still` is for PNG, and for whoever asks for reduced motion.
        case animation(still: [Shape], Motion)
    }

    let kind: Kind

    /// Rectangles whose corners are rounded as far as each one's size allows.
    public static func rectangles(_ rects: [Rect], cornerRadius: Double = 0, paint: Paint) -> Shape
    {
        Shape(kind: .rectangles(rects, cornerRadius: cornerRadius, paint))
    }

    /// The inside of a path.
    public static func fill(_ path: Path, paint: Paint) -> Shape {
        Shape(kind: .fill(path, paint))
    }

    /// A line along a path, with round ends and joins.
    public static func stroke(_ path: Path, width: Double, paint: Paint) -> Shape {
        Shape(kind: .stroke(path, width: width, paint))
    }

    /// A line that, in SVG, changes from each path to the next and back to the first, every `period`
    /// seconds. The paths must all have the same kinds of steps in the same order. A PNG shows the
    /// first, and so does an SVG for a viewer who asks for reduced motion.
    public static func morphingStroke(_ paths: [Path], width: Double, paint: Paint, period: Double)
        -> Shape
    {
        let still = Shape.stroke(paths.first ?? Path(), width: width, paint: paint)
        guard period > 0 else { return still }
        return Shape(
            kind: .animation(still: [still], .morph(paths, width: width, paint, period: period)))
    }

    /// One line of sans-serif text in any script, with its baseline through `point`.
    public static func text(
        _ string: String, at point: Point, anchor: TextAnchor = .left, size: Double = 10,
        color: Color
    ) -> Shape {
        let text = Text(
            string: Text.printable(string), origin: point, anchor: anchor, size: size, color: color)
        return Shape(kind: .text(text))
    }

    /// An image stretched over a rectangle, without smoothing. For PNG only.
    package static func image(_ image: IndexedImage, in rect: Rect) -> Shape {
        Shape(kind: .image(image, rect))
    }
}

extension Rect {
    func fitting(cornerRadius: Double) -> Double { cornerRadius.clamped(0, min(width, height) / 2) }
}
