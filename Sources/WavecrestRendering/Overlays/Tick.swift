/// A mark on an axis.
package struct Tick: Equatable, Sendable {
    /// From 0 to 1 along the axis: rightwards, or upwards.
    package var place: Double
    /// Empty for a minor tick.
    package var label: String

    package init(place: Double, label: String = "") {
        self.place = place
        self.label = label
    }

    /// Ticks for a time axis `width` points long. Round times get labels, as many as have room, and
    /// minor ticks lie between them.
    package static func times(from start: Double, to end: Double, width: Double) -> [Tick] {
        guard start >= 0, start < end, end < 1e9, width >= 1, width <= 1e6 else { return [] }
        let span = end - start
        let (step, parts) =
            timeSteps.first { step, _ in
                let widest = Text.width(
                    of: label(microseconds: Int(end * 1e6), step: step, end: end))
                return Double(step) / 1e6 / span * width >= max(56, 1.5 * widest + 8)
            } ?? timeSteps[timeSteps.count - 1]
        let minor = step / parts
        let first = Int((start * 1e6 / Double(minor) - 1e-6).rounded(.up))
        let last = Int(end * 1e6 / Double(minor) + 1e-6)
        return stride(from: first, through: last, by: 1).map { index in
            Tick(
                place: ((Double(index * minor) / 1e6 - start) / span).clamped(0, 1),
                label: index % parts == 0
                    ? label(microseconds: index * minor, step: step, end: end) : "")
        }
    }

    /// The steps to choose from: the microseconds between two labels, and into how many parts minor
    /// ticks divide that.
    private static let timeSteps: [(step: Int, parts: Int)] = {
        let second = 1_000_000
        let minute = 60_000_000
        let hour = 3_600_000_000
        func steps(_ unit: Int, _ counts: [(Int, Int)]) -> [(Int, Int)] {
            counts.map { ($0 * unit, $1) }
        }
        let decimal = [(1, 5), (2, 4), (5, 5)]
        let sixty = [(10, 5), (15, 3), (30, 6)]
        var all = [10, 100, 1000, 10_000, 100_000, second].flatMap { steps($0, decimal) }
        all += steps(second, sixty)
        all += steps(minute, [(1, 4), (2, 4), (5, 5)] + sixty)
        all += steps(hour, [(1, 4), (2, 4), (3, 3), (6, 6), (12, 4), (24, 4)])
        all += [100, 1000, 10_000, 100_000].flatMap { steps($0 * hour, decimal) }
        return all
    }()

    /// `m:ss`, or `h:mm:ss` if the axis reaches an hour, with the decimals that the step needs.
    private static func label(microseconds: Int, step: Int, end: Double) -> String {
        func two(_ value: Int) -> String { (value < 10 ? "0" : "") + String(value) }
        let seconds = microseconds / 1_000_000
        let minutes =
            end >= 3600 ? "\(seconds / 3600):\(two(seconds / 60 % 60))" : "\(seconds / 60)"
        let decimals =
            [1_000_000, 100_000, 10_000, 1000, 100, 10].firstIndex { step % $0 == 0 } ?? 6
        let fraction = String(1_000_000 + microseconds % 1_000_000).dropFirst().prefix(decimals)
        return "\(minutes):\(two(seconds % 60))" + (decimals > 0 ? ".\(fraction)" : "")
    }
}
