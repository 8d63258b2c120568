import Synchronization
import WavecrestWaveform

/// Gathers what the segments have decoded, and reports it a few times a second.
///
/// The reports also tell the server that the worker is not stuck.
final class ProgressMeter: Sendable {
    private struct State {
        var bins: [(frames: Int, energy: Double)] = []
        var length = 1
        var done = 0
        var work = 1
        var fraction = 0.0
        /// The fraction that had been reported when decoding last started again.
        var base = 0.0
        var lastReport = ContinuousClock.now
    }

    private let interval: Duration
    private let report: @Sendable (JobProgress) throws -> Void
    private let state = Mutex(State())

    init(
        interval: Duration = .milliseconds(50),
        report: @escaping @Sendable (JobProgress) throws -> Void
    ) {
        self.interval = interval
        self.report = report
    }

    /// Call it when decoding starts, or starts again. It will decode `work` of about `length` frames.
    func begin(work: Int, length: Int) {
        state.withLock {
            let count = max(1, min(JobProgress.mostAmplitudes, length))
            $0.bins = Array(repeating: (0, 0), count: count)
            $0.length = max(length, 1)
            $0.work = max(work, 1)
            $0.done = 0
            $0.base = $0.fraction
        }
    }

    func record(_ frames: Range<Int>, meanSquare: Float) throws {
        try state.withLock { state in
            if !frames.isEmpty, frames.upperBound <= state.length {
                let first = frames.lowerBound * state.bins.count / state.length
                for bin in first...(frames.upperBound - 1) * state.bins.count / state.length {
                    state.bins[bin].frames += frames.count
                    state.bins[bin].energy += Double(meanSquare) * Double(frames.count)
                }
            }
            state.done += frames.count
            try reportIfDue(&state)
        }
    }

    func send(_ part: LivePart) throws {
        var progress = JobProgress(fraction: 0)
        progress.live = part
        try report(progress)
    }

    func keepAlive() { try? state.withLock { try reportIfDue(&$0) } }

    private func reportIfDue(_ state: inout State) throws {
        let now = ContinuousClock.now
        guard now - state.lastReport >= interval else { return }
        state.lastReport = now
        // Only the result says that the job is done, since the length may be a guess.
        let share = min(Double(state.done) / Double(state.work), 0.99)
        state.fraction = state.base + (1 - state.base) * share
        let amplitudes = state.bins.map {
            min(
                Float(($0.energy / Double(max($0.frames, 1))).squareRoot()),
                AudioBounds.largestSample)
        }
        try report(JobProgress(fraction: state.fraction, amplitudes: amplitudes))
    }
}
