import Synchronization
import WavecrestText
import WavecrestViews

/// Where the time of one request went, for `Server-Timing` and the debug log.
final class Trace: Sendable {
    private let stages = Mutex<[(name: String, milliseconds: Double)]>([])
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
        let taken = (ContinuousClock.now - start).seconds * 1000
        tell(
            "stage ended",
            [("stage", .string(stage)), ("milliseconds", .number(taken, decimals: 2))])
        stages.withLock { stages in
            guard let index = stages.firstIndex(where: { $0.name == stage }) else {
                return stages.append((stage, taken))
            }
            stages[index].milliseconds += taken
        }
    }

    /// A stage that ran more than once is given once, with the sum of its times.
    var header: String {
        stages.withLock { $0 }
            .map { "\($0.name);dur=\(JSON.number($0.milliseconds, decimals: 2).text)" }
            .joined(separator: ", ")
    }
}
