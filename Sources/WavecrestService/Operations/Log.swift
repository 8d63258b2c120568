import Dispatch
import Glibc
import Synchronization
import WavecrestViews

/// Writes lines from a queue of its own, so that a slow reader never holds up a request.
package final class Log: Sendable {
    package enum Format: String, CaseIterable, Sendable { case text, json }

    package enum Level: String, CaseIterable, Sendable {
        case debug, info, warning, error

        fileprivate var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }
    }

    private struct Entry {
        let time: timespec
        let level: Level
        let message: String
        let fields: [JSON.Member]
    }

    private static let backlog = 20000

    private let format: Format
    private let threshold: Int
    private let output: @Sendable ([UInt8]) -> Void
    private let queue = DispatchQueue(label: "wavecrest.log")
    private let pending = Mutex<(entries: [Entry], dropped: Int)>(([], 0))

    package init(format: Format, level: Level, output: @escaping @Sendable ([UInt8]) -> Void) {
        (self.format, threshold, self.output) = (format, level.rank, output)
    }

    /// `message` is our own text. Whatever comes from outside goes in `fields`, which are escaped.
    package func write(_ level: Level, _ message: String, _ fields: [JSON.Member] = []) {
        guard level.rank >= threshold else { return }
        var time = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        let isFirst = pending.withLock { pending in
            guard pending.entries.count < Self.backlog else {
                pending.dropped += 1
                return false
            }
            pending.entries.append(
                Entry(time: time, level: level, message: message, fields: fields))
            return pending.entries.count == 1
        }
        if isFirst { queue.asyncAfter(deadline: .now() + .milliseconds(10)) { self.drain() } }
    }

    package func flush() { queue.sync { drain() } }

    private func drain() {
        let (entries, dropped) = pending.withLock { pending in
            defer { pending = ([], 0) }
            return pending
        }
        if !entries.isEmpty { output(entries.flatMap { line(for: $0) + [10] }) }
        if dropped > 0 {
            write(.warning, "The log is read too slowly", [("droppedLines", .integer(dropped))])
        }
    }

    private func line(for entry: Entry) -> [UInt8] {
        var (seconds, parts, buffer) = (entry.time.tv_sec, tm(), [UInt8](repeating: 0, count: 32))
        gmtime_r(&seconds, &parts)
        let length = strftime(&buffer, buffer.count, "%Y-%m-%dT%H:%M:%S", &parts)
        let milliseconds = String(1000 + entry.time.tv_nsec / 1_000_000).dropFirst()
        let time = "\(String(decoding: buffer[..<length], as: UTF8.self)).\(milliseconds)Z"
        guard format == .json else {
            let fields = entry.fields.map { " \($0.name)=\($0.value.text)" }.joined()
            return Array("\(time) \(entry.level.rawValue) \(entry.message)\(fields)".utf8)
        }
        let head: [JSON.Member] = [
            ("time", .string(time)), ("level", .string(entry.level.rawValue)),
            ("message", .string(entry.message)),
        ]
        return JSON.object(head + entry.fields).bytes
    }
}
