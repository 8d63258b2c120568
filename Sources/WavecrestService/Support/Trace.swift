import Synchronization
import WavecrestText
import WavecrestViews

/// Where the time of one request went, for `Server-Timing`.
final class Trace: Sendable {
    private let stages = Mutex<[String]>([])

    func measure<Value>(_ stage: String, _ work: () async throws -> Value) async rethrows -> Value {
        let start = ContinuousClock.now
        defer { note(stage, since: start) }
        return try await work()
    }

    func note(_ stage: String, since start: ContinuousClock.Instant) {
        let milliseconds = JSON.number((ContinuousClock.now - start).seconds * 1000, decimals: 2)
        stages.withLock { $0.append("\(stage);dur=\(milliseconds.text)") }
    }

    var header: String { stages.withLock { $0.joined(separator: ", ") } }
}
