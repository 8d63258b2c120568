private import Glibc

/// How a picture reacts to the playhead.
///
///     picture.playhead = 0.4
///     picture.movement = .combined(boost: 2)
public struct Movement: Hashable, Sendable {
    enum Kind: Hashable {
        case progress
        case reactive(boost: Double)
        case combined(boost: Double)
        case idle(time: Double)
    }

    let kind: Kind

    /// The colour changes at the playhead.
    public static let progress = Movement(kind: .progress)

    /// Everything counts as played, and grows by `boost` times the RMS at the playhead.
    public static func reactive(boost: Double = 1.5) -> Movement {
        Movement(kind: .reactive(boost: boost))
    }

    /// The colour changes at the playhead, and what is played grows.
    public static func combined(boost: Double = 1) -> Movement {
        Movement(kind: .combined(boost: boost))
    }

    /// The change of colour swings to and fro. A PNG shows it at `time`, in seconds.
    public static func idle(time: Double = 0) -> Movement { Movement(kind: .idle(time: time)) }

    private static let swingPeriod = 2.5

    /// One lane with this movement. `still` draws it as it is at one moment.
    func shapes(in context: StyleContext, layout: StyleLayout, still: (StyleContext) -> [Shape])
        -> [Shape]
    {
        func draw(_ context: StyleContext, playhead: Double?) -> [Shape] {
            var context = context
            context.playhead = playhead
            return still(context)
        }
        func boosted(by boost: Double, upTo place: Double) -> StyleContext {
            guard context.playhead != nil else { return context }
            let gain = 1 + boost * (context.lane.rmsAtPlayhead ?? context.level)
            var boosted = context
            boosted.lane = context.lane.boosted(by: gain, upTo: place)
            boosted.level = (context.level * gain).clamped(0, 1)
            return boosted
        }
        switch kind {
        case .progress:
            return draw(context, playhead: context.playhead)
        case .reactive(let boost):
            return draw(boosted(by: boost, upTo: 1), playhead: nil)
        case .combined(let boost):
            return draw(boosted(by: boost, upTo: context.playhead ?? 1), playhead: context.playhead)
        case .idle(let time):
            let swing = Motion.swing(
                Self.course(of: layout, in: context.size), behind: draw(context, playhead: 1),
                ahead: draw(context, playhead: 0), period: Self.swingPeriod, time: max(0, time))
            let frame = draw(context, playhead: (1 - cos(2 * .pi * time / Self.swingPeriod)) / 2)
            return [Shape(kind: .animation(still: frame, swing))]
        }
    }

    /// The line that time follows, wide enough to cover the lane.
    private static func course(of layout: StyleLayout, in size: Size) -> Motion.Course {
        if layout.isLinear {
            let ends = [0, size.width].map { Point(x: $0, y: size.height / 2) }
            return Motion.Course(path: Path(through: ends), length: size.width, width: size.height)
        }
        let circle = Ring(in: size, innerRadius: 0)
        var path = Path()
        // It starts just before the top, so as not to cut the first ray in half.
        circle.addArc(to: &path, from: -1 / 128, to: 127 / 128, radius: circle.outer / 2)
        return Motion.Course(path: path, length: .pi * circle.outer, width: circle.outer)
    }
}
