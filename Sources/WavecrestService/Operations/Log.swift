import Dispatch
import Synchronization
import WavecrestText

/// Collects lines in memory and writes them from a queue of its own, so that a slow reader never
/// holds up a request.
package final class Log: Sendable {
    package enum Format: String, CaseIterable, Sendable { case text, json }

    package enum Level: String, CaseIterable, Sendable {
        case debug, info, warning, error
    }

    /// The most bytes that wait to be written. Further lines are dropped, and counted.
    private static let backlog = 4 << 20

    let droppedLines = Atomic(0)
    private let levels: [Level]
    private let output: @Sendable ([UInt8]) -> Void
    private let queue = DispatchQueue(label: "wavecrest.log")
    private let pending: Mutex<LogLines>
    /// The buffer that takes turns with that of `pending`. A new one would cost a page fault for
    /// every twenty lines.
    private let spare = Mutex<[UInt8]>([])
    /// How many of `droppedLines` have been reported.
    private let reported = Atomic(0)

    package init(format: Format, level: Level, output: @escaping @Sendable ([UInt8]) -> Void) {
        self.output = output
        levels = Array(Level.allCases.drop { $0 != level })
        pending = Mutex(LogLines(format))
    }

    func takes(_ level: Level) -> Bool { levels.contains(level) }

    /// `message` is our own text. Whatever comes from outside goes in `fields`, which are escaped.
    package func write(_ level: Level, _ message: String, _ fields: [JSON.Member] = []) {
        if takes(level) { append { $0.append(level, message, fields) } }
    }

    /// Writes a line of the access log, whatever the level.
    func write(_ access: LogLines.Access) { append { $0.append(access) } }

    /// Writes what is waiting, but gives up after `patience` if nobody reads it.
    package func flush(patience: DispatchTimeInterval = .seconds(60)) {
        let done = DispatchSemaphore(value: 0)
        queue.async {
            self.drain()
            done.signal()
        }
        _ = done.wait(timeout: .now() + patience)
    }

    private func append(_ line: (inout LogLines) -> Void) {
        let before = pending.withLock { lines in
            let before = lines.bytes.count
            if before < Self.backlog { line(&lines) }
            return before
        }
        if before >= Self.backlog { droppedLines.add(1, ordering: .relaxed) }
        if before == 0 { queue.asyncAfter(deadline: .now() + .milliseconds(10)) { self.drain() } }
    }

    private func drain() {
        var bytes = spare.withLock { exchange(&$0, with: []) }
        pending.withLock { swap(&$0.bytes, &bytes) }
        if !bytes.isEmpty { output(bytes) }
        bytes.removeAll(keepingCapacity: bytes.capacity < Self.backlog / 4)
        spare.withLock { [bytes] in $0 = bytes }
        let dropped = droppedLines.load(ordering: .relaxed)
        let news = dropped - reported.exchange(dropped, ordering: .relaxed)
        if news > 0 {
            write(.warning, "The log is read too slowly", [("droppedLines", .integer(news))])
        }
    }
}
