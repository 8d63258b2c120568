import Synchronization
import WavecrestText
import WavecrestViews

/// Where the time of one request went, for `Server-Timing` and the debug log.
final class Trace: Sendable {
    private let stages = Mutex<[String]>([])
    private let log: (@Sendable (String, [JSON.Member]) -> Void)?

    init(log: (@Sendable (_ message: String, _ fields: [JSON.Member]) -> Void)? = nil) {
        self.log = log
    }

    func tell(_ message: String, _ fields: @autoclosure () -> [JSON.Member]) {
        log?(message, fields())
    }

    func measure<Value>(_ stage: String, _ work: () async throws -> Value) async rethrows -> Value {
        let start = ContinuousClock.now
        tell("stage began", [("stage", .string(stage))])
        defer { note(stage, since: start) }
        return try await work()
    }

    func note(_ stage: String, since start: ContinuousClock.Instant) {
        let milliseconds = JSON.number((ContinuousClock.now - start).seconds * 1000, decimals: 2)
        tell("stage ended", [("stage", .string(stage)), ("milliseconds", milliseconds)])
        stages.withLock { $0.append("\(stage);dur=\(milliseconds.text)") }
    }

    var header: String { stages.withLock { $0.joined(separator: ", ") } }
}
