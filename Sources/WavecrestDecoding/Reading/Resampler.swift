import Glibc

/// Changes the rate of interleaved samples by windowed-sinc interpolation.
struct Resampler {
    /// Frames on each side of a new sample that go into it.
    private static let reach = 16
    private static let phases = 256

    private let rates: (from: Int, to: Int)
    private let channelCount: Int
    private let weights: [Float]
    private var pending: [Float]
    /// The time of the next output frame, counted from frame `reach - 1` of `pending`. One input
    /// frame is `rates.to` of these units.
    private var time = 0

    init(from: Int, to: Int, channelCount: Int) {
        rates = (from, to)
        self.channelCount = channelCount
        pending = [Float](repeating: 0, count: (Self.reach - 1) * channelCount)
        let cutoff = min(1, Double(to) / Double(from))
        weights = (0..<Self.phases).flatMap { phase in
            let row = (1 - Self.reach...Self.reach).map { tap -> Double in
                let angle = (Double(tap) - Double(phase) / Double(Self.phases)) * .pi
                let window = 1 + cos(angle / Double(Self.reach))
                return window * (angle == 0 ? cutoff : sin(angle * cutoff) / angle)
            }
            let total = row.reduce(0, +)
            return row.map { Float($0 / total) }
        }
    }

    mutating func append(_ block: Block) { pending += block }

    /// Appends silence, so that `read` can give the last frames.
    mutating func end() { pending += repeatElement(0, count: Self.reach * channelCount) }

    /// Writes as many samples as are ready and fit, and gives their count.
    mutating func read(into output: Block) -> Int {
        let taps = 2 * Self.reach
        var count = 0
        while count < output.count, (time / rates.to + taps) * channelCount <= pending.count {
            let first = time / rates.to * channelCount
            let row = time % rates.to * Self.phases / rates.to * taps
            for channel in 0..<channelCount {
                output[count] = (0..<taps).reduce(0) {
                    $0 + weights[row + $1] * pending[first + $1 * channelCount + channel]
                }
                count += 1
            }
            time += rates.from
        }
        let spent = min(time / rates.to, pending.count / channelCount)
        pending.removeFirst(spent * channelCount)
        time -= spent * rates.to
        return count
    }
}
