/// What a shape is filled or stroked with: one colour, or a gradient across the whole canvas.
public struct Paint: Hashable, Sendable {
    struct Stop: Hashable {
        var offset: Double
        var color: Color
    }

    /// In rising order, and never empty. Two at one offset make a sharp change.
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

    /// The colours that it is made of, in order.
    public var colors: [Color] { stops.map(\.color) }

    /// The same gradient, from the top of the canvas to the bottom. `changing` would follow it
    /// there, and not the playhead, so it is only for shapes that lie wholly on one side.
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

    /// Clear at both ends, and whole from `share` of the way in.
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

    var mirrored: Paint {
        isVertical
            ? self : with(stops.reversed().map { Stop(offset: 1 - $0.offset, color: $0.color) })
    }

    /// The stops for back ends, which mix colour and opacity apart: a clear stop takes the hue of
    /// its neighbours, or a fade to `transparent` would pass through grey.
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
