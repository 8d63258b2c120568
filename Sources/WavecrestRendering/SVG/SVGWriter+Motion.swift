extension SVGWriter {
    /// SMIL runs inside an `<img>` in every browser, but a media query cannot switch it off. So an
    /// SVG holds both a still and a moving version, and this style sheet shows one of them. It is the
    /// same in every SVG, so several can be inlined in one page. Without CSS, the still one shows.
    static let motionStyle = """
        <style>@media (prefers-reduced-motion:no-preference){\
        .wavecrest-still{display:none}.wavecrest-moving{display:inline}}</style>
        """

    mutating func element(still: [Shape], _ motion: Motion) -> String {
        hasMotion = true
        return """
            <g class="wavecrest-still">\(elements(still))</g>\
            <g class="wavecrest-moving" display="none">\(element(motion))</g>
            """
    }

    private mutating func element(_ motion: Motion) -> String {
        switch motion {
        case .morph(let paths, let width, let paint, let period):
            let frames = paths.map(SVGSyntax.data)
            guard let first = frames.first else { return "" }
            return """
                <path\(pen(width: width, paint)) d="\(first)"><animate attributeName="d" \
                values="\(frames.joined(separator: ";"));\(first)"\(Self.loop(period))/></path>
                """
        case .swing(let course, let behind, let ahead, let period, let time):
            let elapsed = SVGSyntax.number(time.truncatingRemainder(dividingBy: period), places: 3)
            let timing = " begin=\"-\(elapsed)s\"" + Self.loop(period)
            return """
                <g mask="\(mask(course, from: 1, timing: timing))">\(elements(behind))</g>\
                <g mask="\(mask(course, from: 2, timing: timing))">\(elements(ahead))</g>
                """
        }
    }

    /// A mask made of one dash, as long as the course, that slides along it and back. `from` is its
    /// first offset, in lengths of the course: 1 uncovers what is behind the boundary, and 2 what is
    /// ahead. The spline is the Bézier curve nearest to half a cosine.
    private mutating func mask(_ course: Motion.Course, from: Double, timing: String) -> String {
        let rest = SVGSyntax.number(from * course.length)
        let turn = SVGSyntax.number((from - 1) * course.length)
        return define(
            "mask", " maskUnits=\"userSpaceOnUse\"" + SVGSyntax.frame(Rect(size)),
            content: """
                <path d="\(SVGSyntax.data(course.path))" fill="none" stroke="#fff" \
                stroke-width="\(SVGSyntax.number(course.width))" \
                stroke-dasharray="\(SVGSyntax.number(course.length))">\
                <animate attributeName="stroke-dashoffset" values="\(rest);\(turn);\(rest)" \
                calcMode="spline" keyTimes="0;.5;1" keySplines=".364 0 .636 1;.364 0 .636 1"\
                \(timing)/></path>
                """)
    }

    private static func loop(_ period: Double) -> String {
        " dur=\"\(SVGSyntax.number(period, places: 3))s\" repeatCount=\"indefinite\""
    }
}
