/// Markers and the selection, as far as they lie in the visible range.
struct Overlays {
    let markers: [Marker]
    let selection: ClosedRange<Double>?
    let selectionColor: Color
    let range: ClosedRange<Double>

    private static let dotRadius = 4.0
    private static let lineWidth = 1.5
    private static let edgeWidth = 2.0

    /// For a linear style.
    func shapes(across size: Size) -> [Shape] {
        // The left edge is rounded to a whole point, so that all thin lines are equally sharp.
        func left(at place: Double, width: Double) -> Double {
            (place * size.width - width / 2).rounded()
        }
        func line(at place: Double, width: Double, _ color: Color) -> Shape {
            let rect = Rect(
                x: left(at: place, width: width), y: 0, width: width, height: size.height)
            return .rectangles([rect.kept(on: size)], paint: Paint(color))
        }
        var shapes = bands(regionOpacity: 0.22).map { band -> Shape in
            let x = left(at: band.start, width: 0)
            let maxX = left(at: band.end, width: 0)
            let rect = Rect(x: x, y: 0, width: maxX - x, height: size.height)
            return .rectangles([rect.kept(on: size)], paint: Paint(band.color))
        }
        shapes += edges.map { line(at: $0.place, width: Self.edgeWidth, $0.color) }

        var labels = Labels(on: size)
        let dots = points.map { place, _ in
            let x = left(at: place, width: Self.lineWidth) + Self.lineWidth / 2
            return Rect(around: Point(x: x, y: Self.dotRadius), radius: Self.dotRadius).kept(
                on: size)
        }
        labels.keepClear(of: dots)
        for ((place, marker), dot) in zip(points, dots) {
            shapes.append(line(at: place, width: Self.lineWidth, marker.color))
            shapes.append(
                .rectangles([dot], cornerRadius: Self.dotRadius, paint: Paint(marker.color)))
            labels.add(marker, beside: dot)
        }
        for (band, marker) in regionsByLength {
            labels.add(marker, centredOn: Point(x: (band.start + band.end) / 2 * size.width, y: 0))
        }
        return shapes + labels.shapes
    }

    /// For a ring.
    func shapes(round ring: Ring, on size: Size) -> [Shape] {
        func tick(at place: Double, width: Double, _ color: Color) -> Shape {
            let width = min(width, ring.outer)
            let tip = ring.outer - width / 2
            let ray = ring.ray(at: place, from: min(ring.inner, tip), to: tip)
            return .stroke(Path(through: ray), width: width, paint: Paint(color))
        }
        var shapes = bands(regionOpacity: 0.28).map {
            Shape.fill(ring.sector(from: $0.start, to: $0.end), paint: Paint($0.color))
        }
        shapes += selectionEdges.map { tick(at: $0, width: Self.edgeWidth, selectionColor) }

        var labels = Labels(on: size)
        let radius = min(Self.dotRadius, ring.outer)
        let dots = points.map {
            Rect(around: ring.point(at: $0.place, radius: ring.outer - radius), radius: radius)
        }
        labels.keepClear(of: dots)
        for ((place, marker), dot) in zip(points, dots) {
            shapes.append(tick(at: place, width: Self.lineWidth, marker.color))
            shapes.append(.rectangles([dot], cornerRadius: radius, paint: Paint(marker.color)))
            labels.add(marker, beside: dot)
        }
        for (band, marker) in regionsByLength {
            let middle = ring.point(at: (band.start + band.end) / 2, radius: ring.outer * 0.88)
            labels.add(marker, centredOn: middle)
        }
        return shapes + labels.shapes
    }

    /// Where a time lies across the picture, from 0 to 1. Nil if it is out of view.
    private func place(of time: Double) -> Double? {
        range.contains(time) ? nearestPlace(to: time) : nil
    }

    private func nearestPlace(to time: Double) -> Double {
        ((time - range.lowerBound) / (range.upperBound - range.lowerBound)).clamped(0, 1)
    }

    private func band(from start: Double, to end: Double, _ color: Color) -> Band? {
        let band = Band(start: nearestPlace(to: start), end: nearestPlace(to: end), color: color)
        return band.start < band.end ? band : nil
    }

    private var points: [(place: Double, marker: Marker)] {
        markers.compactMap { marker in
            marker.end == nil ? place(of: marker.start).map { ($0, marker) } : nil
        }
    }

    private var regions: [(band: Band, marker: Marker)] {
        markers.compactMap { marker in
            marker.end.flatMap { band(from: marker.start, to: $0, marker.color) }.map {
                ($0, marker)
            }
        }
    }

    /// The longest first. They place their labels in this order, so when room runs out it is a
    /// short region that loses its label.
    private var regionsByLength: [(band: Band, marker: Marker)] {
        func length(_ marker: Marker) -> Double { (marker.end ?? marker.start) - marker.start }
        return regions.sorted { length($0.marker) > length($1.marker) }
    }

    private var selectionEdges: [Double] {
        selection.map { [$0.lowerBound, $0.upperBound].compactMap(place) } ?? []
    }

    /// The stripe at the start of each region, and both edges of the selection.
    private var edges: [(place: Double, color: Color)] {
        let stripes = regions.compactMap { _, marker in
            place(of: marker.start).map { ($0, marker.color) }
        }
        return stripes + selectionEdges.map { ($0, selectionColor) }
    }

    private func bands(regionOpacity: Double) -> [Band] {
        var bands = regions.map { band, _ in
            Band(start: band.start, end: band.end, color: band.color.opacity(regionOpacity))
        }
        if let selection,
            let band = band(
                from: selection.lowerBound, to: selection.upperBound, selectionColor.opacity(0.18))
        {
            bands.append(band)
        }
        return Band.flattened(bands)
    }
}
