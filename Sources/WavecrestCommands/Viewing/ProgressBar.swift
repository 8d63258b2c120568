import Synchronization
import WavecrestDecoding

/// One line on standard error, if that is a terminal and the work takes long enough to notice.
final class ProgressBar: Sendable {
    private static let cells = 30
    private static let clearLine = "\r\u{1B}[K"

    private let inputs: Int
    private let isOn = Terminal.showsErrors
    private let state = Mutex(
        (notBefore: ContinuousClock.now + .milliseconds(150), isShown: false, finished: 0))

    /// With several inputs it counts those that are finished.
    init(inputs: Int) { self.inputs = inputs }

    /// Nil when nothing is shown, so that workers need not report.
    var observer: (@Sendable (JobProgress) -> Void)? {
        guard isOn && inputs == 1 else { return nil }
        return { self.show("decoding", $0.fraction) }
    }

    func show(_ stage: String, _ fraction: Double) { if inputs == 1 { draw(stage, fraction) } }

    func finishInput() {
        let finished = state.withLock { state in
            state.finished += 1
            return state.finished
        }
        if finished < inputs {
            draw("\(finished) of \(inputs)", Double(finished) / Double(inputs))
        } else {
            erase()
        }
    }

    private func erase() {
        state.withLock { state in
            if state.isShown { Terminal.note(Array(Self.clearLine.utf8)) }
            // A late report from a worker must not draw the bar again.
            state.notBefore = .now + .seconds(86400)
            state.isShown = false
        }
    }

    private func draw(_ label: String, _ fraction: Double) {
        state.withLock { state in
            guard isOn, state.notBefore <= .now, (0...1).contains(fraction) else { return }
            state.notBefore = .now + .milliseconds(50)
            state.isShown = true
            let full = Int(fraction * Double(Self.cells))
            let bar =
                String(repeating: "█", count: full)
                + String(repeating: "░", count: Self.cells - full)
            Terminal.note(Array("\(Self.clearLine)\(bar) \(Int(fraction * 100))% \(label)".utf8))
        }
    }
}
