/// What a shape is filled or stroked with: one colour, or a gradient across the whole canvas.
///
///     let plain = Paint(.black)
///     let sunset = Paint(gradient: [Color(rgb: 0xFFD700), Color(rgb: 0xFF6347)])
public struct Paint: Hashable, Sendable {
    struct Stop: Hashable {
        var offset: Double
        var color: Color
    }

    /// Sorted by offset, and never empty. Two stops at one offset make a sharp change of colour.
    private(set) var stops: [Stop]
    private(set) var isVertical = false

    /// One colour.
    public init(_ color: Color) { stops = [Stop(offset: 0, color: color)] }

    /// Colours spread evenly from the canvas's left edge to its right.
    public init(gradient colors: [Color]) {
        let steps = Double(max(1, colors.count - 1))
        stops = (colors.isEmpty ? [.transparent] : colors).enumerated().map {
            Stop(offset: Double($0) / steps, color: $1)
        }
    }

    /// One colour at the centre of each of equal cells across the canvas.
    init(cells colors: [Color]) {
        stops = colors.indices.compactMap { index in
            let isInRun =
                index > 0 && index < colors.count - 1 && colors[index - 1] == colors[index]
                && colors[index] == colors[index + 1]
            let offset = (Double(index) + 0.5) / Double(colors.count)
            return isInRun ? nil : Stop(offset: offset, color: colors[index])
        }
    }

    /// The colours that it is made of, in order.
    public var colors: [Color] { stops.map(\.color) }

    /// The same gradient, from the top of the canvas to the bottom. Do not combine it with
    /// `changing(to:at:)`, whose change of colour would then be vertical too, and miss the playhead.
    var vertical: Paint {
        var paint = self
        paint.isVertical = true
        return paint
    }

    /// This paint with its opacity multiplied by a factor from 0 to 1.
    public func opacity(_ factor: Double) -> Paint {
        with(stops.map { Stop(offset: $0.offset, color: $0.color.opacity(factor)) })
    }

    /// The colour, if there is only one.
    var solid: Color? { stops.allSatisfy { $0.color == stops[0].color } ? stops[0].color : nil }

    /// This paint up to an offset, and another beyond it.
    func changing(to other: Paint, at offset: Double) -> Paint {
        guard offset > 0 else { return other }
        guard offset < 1 else { return self }
        let change = [self, other].map { Stop(offset: offset, color: $0.color(at: offset)) }
        return with(
            stops.filter { $0.offset < offset } + change + other.stops.filter { $0.offset > offset }
        )
    }

    /// This paint, fading to clear over the fraction `share` of the width at each end.
    func fadingEnds(over share: Double) -> Paint {
        let knees = [0, share, 1 - share, 1].filter { knee in !stops.contains { $0.offset == knee }
        }
        let all = stops + knees.map { Stop(offset: $0, color: color(at: $0)) }
        return with(
            all.sorted { $0.offset < $1.offset }.map {
                Stop(
                    offset: $0.offset,
                    color: $0.color.opacity(min($0.offset, 1 - $0.offset) / share))
            })
    }

    /// This paint over one part of a larger canvas, given in fractions of that canvas.
    func confined(to part: Rect) -> Paint {
        let start = isVertical ? part.y : part.x
        let length = isVertical ? part.height : part.width
        return with(stops.map { Stop(offset: start + $0.offset * length, color: $0.color) })
    }

    var mirrored: Paint {
        isVertical
            ? self : with(stops.reversed().map { Stop(offset: 1 - $0.offset, color: $0.color) })
    }

    /// The stops as SVG and PNG need them. Both interpolate colour and opacity separately, so a fade
    /// to `transparent`, which is clear black, would pass through grey. Here such a stop is given
    /// its neighbours' hue.
    var drawnStops: [Stop] {
        stops.indices.flatMap { index -> [Stop] in
            let stop = stops[index]
            guard stop.color == .transparent else { return [stop] }
            return [index - 1, index + 1].filter(stops.indices.contains).map {
                Stop(offset: stop.offset, color: stops[$0].color.opacity(0))
            }
        }
    }

    private func color(at offset: Double) -> Color {
        let stops = stops.count > 1 ? drawnStops : stops
        let next = stops.firstIndex { $0.offset > offset } ?? stops.count
        return Self.color(at: offset, in: stops, before: next)
    }

    /// `next` is the first stop beyond the offset.
    static func color(at offset: Double, in stops: [Stop], before next: Int) -> Color {
        let from = stops[max(next - 1, 0)]
        let to = stops[min(next, stops.count - 1)]
        guard from.color != to.color else { return from.color }
        return from.color.mixed(
            with: to.color, by: (offset - from.offset) / (to.offset - from.offset))
    }

    private func with(_ stops: [Stop]) -> Paint {
        var paint = self
        paint.stops = stops
        return paint
    }
}
