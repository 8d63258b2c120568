import Synchronization
import WavecrestStore
import WavecrestText

/// Logs and counts what the store and the bucket report.
final class Incidents: Sendable {
    struct Counts {
        var damagedFiles = 0
        var damagedPins = 0
        var diskFull = 0
        var bucketFailures = 0
        var notShared = 0
    }

    /// A fault that lasts is met by every request, so the same line is logged only this often.
    private static let timeBetweenRepeats = Duration.seconds(10)

    private let log: Log
    private let totals = Mutex(Counts())
    private let lastLogged = LRUCache<String, ContinuousClock.Instant>(budget: 64)

    init(log: Log) { self.log = log }

    var droppedLogLines: Int { log.droppedLines.load(ordering: .relaxed) }
    var counts: Counts { totals.withLock { $0 } }

    @Sendable func note(_ event: StoreEvent) {
        switch event {
        case .damaged(let id, let file, let isPinned):
            totals.withLock {
                $0.damagedFiles += 1
                if isPinned { $0.damagedPins += 1 }
            }
            log.write(
                isPinned ? .error : .warning,
                "A \(isPinned ? "pinned" : "stored") file was damaged or missing, and has been dropped",
                [("id", .string(id.hex)), ("file", .string(file))])
        case .damagedInBucket(let key):
            totals.withLock { $0.damagedFiles += 1 }
            writeSeldom(.error, "An object in the bucket is damaged", reason: key)
        case .diskFull(let freed):
            totals.withLock { $0.diskFull += 1 }
            writeSeldom(
                freed > 0 ? .warning : .error, "The store's disk is full",
                reason: freed > 0
                    ? "Unpinned audio is evicted although the store is within WAVECREST_STORE_BUDGET."
                    : "Nothing is left to evict, so uploads fail.")
        case .bucketFailed(let reason):
            totals.withLock { $0.bucketFailures += 1 }
            writeSeldom(.warning, "The bucket failed", reason: reason)
        case .notShared(let id):
            totals.withLock { $0.notShared += 1 }
            log.write(
                .error, "An upload will not reach the bucket",
                [("id", .string(id.hex))])
        }
    }

    private func writeSeldom(_ level: Log.Level, _ message: String, reason: String) {
        if let last = lastLogged[reason], .now - last < Self.timeBetweenRepeats { return }
        lastLogged.insert(.now, for: reason)
        log.write(level, message, [("reason", .string(reason))])
    }
}
