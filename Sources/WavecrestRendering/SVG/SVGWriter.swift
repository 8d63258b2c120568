import WavecrestText

extension Scene {
    /// The scene as an SVG document, which scales by its `viewBox` and holds no script.
    public func svg() -> String { svg(scale: 1) }

    /// The same, with a `width` and a `height` of `scale` times its size.
    package func svg(scale: Double) -> String {
        var writer = SVGWriter(size: size)
        let body = writer.elements(layers)
        let width = SVGSyntax.number(size.width)
        let height = SVGSyntax.number(size.height)
        let name = SVGSyntax.escaped(title)
        return """
            <svg xmlns="http://www.w3.org/2000/svg" width="\(SVGSyntax.number(size.width * scale))" \
            height="\(SVGSyntax.number(size.height * scale))" \
            viewBox="0 0 \(width) \(height)" role="img" aria-label="\(name)">\
            <title>\(name)</title>\(writer.preamble)\(body)</svg>

            """
    }
}

/// Turns shapes into elements, and collects the definitions that they refer to.
struct SVGWriter {
    let size: Size
    var hasMotion = false
    private var definitions = ""
    private var ids: Set<String> = []

    init(size: Size) { self.size = size }

    var preamble: String {
        (hasMotion ? Self.motionStyle : "")
            + (definitions.isEmpty ? "" : "<defs>\(definitions)</defs>")
    }

    mutating func elements(_ shapes: [Shape]) -> String {
        var text = ""
        for shape in shapes { text += element(shape) }
        return text
    }

    /// Defines an element once, and gives the reference to it.
    mutating func define(_ tag: String, _ attributes: String, content: String) -> String {
        let id = SVGSyntax.id(for: attributes + content)
        if ids.insert(id).inserted {
            definitions += "<\(tag) id=\"\(id)\"\(attributes)>\(content)</\(tag)>"
        }
        return "url(#\(id))"
    }

    mutating func pen(width: Double, _ paint: Paint) -> String {
        " fill=\"none\"\(attributes(paint, as: "stroke")) stroke-width=\"\(SVGSyntax.number(width))\""
            + " stroke-linecap=\"round\" stroke-linejoin=\"round\""
    }

    private mutating func element(_ shape: Shape) -> String {
        switch shape.kind {
        case .rectangles(let rects, let cornerRadius, let paint):
            guard !rects.isEmpty else { return "" }
            var text = "<g\(attributes(paint, as: "fill"))>"
            for rect in rects where rect.width > 0 && rect.height > 0 {
                let radius = rect.fitting(cornerRadius: cornerRadius)
                text += "<rect" + SVGSyntax.frame(rect)
                text += radius > 0 ? " rx=\"\(SVGSyntax.number(radius))\"/>" : "/>"
            }
            return text + "</g>"
        case .fill(let path, let paint):
            return "<path\(attributes(paint, as: "fill")) d=\"\(SVGSyntax.data(path))\"/>"
        case .stroke(let path, let width, let paint):
            return "<path\(pen(width: width, paint)) d=\"\(SVGSyntax.data(path))\"/>"
        case .text(let text):
            return element(text)
        case .image:
            preconditionFailure("Only a PNG can hold an image")
        case .photo(let photo, let rect, let radius):
            let frame = SVGSyntax.frame(rect)
            let clip = define(
                "clipPath", "", content: "<rect\(frame) rx=\"\(SVGSyntax.number(radius))\"/>")
            return """
                <image\(frame) clip-path="\(clip)" href="data:image/png;base64,\(photo.png.base64)"/>
                """
        case .group(let shapes, let opacity):
            return "<g opacity=\"\(SVGSyntax.number(opacity))\">\(elements(shapes))</g>"
        case .animation(let still, let motion):
            return element(still: still, motion)
        }
    }

    /// The direction is set because an inlined SVG would inherit a right-to-left page's.
    private func element(_ text: Text) -> String {
        let anchor = text.anchor == .left ? "start" : text.anchor == .center ? "middle" : "end"
        return """
            <text x="\(SVGSyntax.number(text.origin.x))" y="\(SVGSyntax.number(text.origin.y))" \
            font-family="sans-serif" font-size="\(SVGSyntax.number(text.size))" direction="ltr" \
            \(text.isBold ? "font-weight=\"bold\" " : "")\
            text-anchor="\(anchor)"\(SVGSyntax.color(text.color, as: "fill", opacity: "fill-opacity"))>\
            \(SVGSyntax.escaped(text.string))</text>
            """
    }

    private mutating func attributes(_ paint: Paint, as name: String) -> String {
        if let color = paint.solid {
            return SVGSyntax.color(color, as: name, opacity: name + "-opacity")
        }
        let stops = paint.drawnStops.map {
            "<stop offset=\"\(SVGSyntax.number($0.offset, places: 6))\""
                + SVGSyntax.color($0.color, as: "stop-color", opacity: "stop-opacity") + "/>"
        }
        let end =
            paint.isVertical
            ? "x2=\"0\" y2=\"\(SVGSyntax.number(size.height))\""
            : "x2=\"\(SVGSyntax.number(size.width))\""
        let reference = define(
            "linearGradient", " gradientUnits=\"userSpaceOnUse\" \(end)", content: stops.joined())
        return " \(name)=\"\(reference)\""
    }
}
