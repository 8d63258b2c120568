extension SVGWriter {
    /// SMIL runs inside an `<img>` in every browser, but cannot hear a media query. So the still
    /// frame and the moving one are both written, and this picks one. It is the same in every SVG,
    /// and a viewer without CSS shows the still frame.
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
        case .swing(let track, let behind, let ahead, let period, let time):
            let elapsed = SVGSyntax.number(time.truncatingRemainder(dividingBy: period), places: 3)
            let timing = " begin=\"-\(elapsed)s\"" + Self.loop(period)
            return """
                <g mask="\(mask(track, from: 1, timing: timing))">\(elements(behind))</g>\
                <g mask="\(mask(track, from: 2, timing: timing))">\(elements(ahead))</g>
                """
        }
    }

    /// A dash as long as the track slides along it and back, `from` so many lengths away. The
    /// spline is the Bézier curve nearest to half a cosine.
    private mutating func mask(_ track: Motion.Track, from: Double, timing: String) -> String {
        let rest = SVGSyntax.number(from * track.length)
        let turn = SVGSyntax.number((from - 1) * track.length)
        return define(
            "mask", " maskUnits=\"userSpaceOnUse\"" + SVGSyntax.frame(Rect(size)),
            content: """
                <path d="\(SVGSyntax.data(track.path))" fill="none" stroke="#fff" \
                stroke-width="\(SVGSyntax.number(track.width))" \
                stroke-dasharray="\(SVGSyntax.number(track.length))">\
                <animate attributeName="stroke-dashoffset" values="\(rest);\(turn);\(rest)" \
                calcMode="spline" keyTimes="0;.5;1" keySplines=".364 0 .636 1;.364 0 .636 1"\
                \(timing)/></path>
                """)
    }

    private static func loop(_ period: Double) -> String {
        " dur=\"\(SVGSyntax.number(period, places: 3))s\" repeatCount=\"indefinite\""
    }
}
