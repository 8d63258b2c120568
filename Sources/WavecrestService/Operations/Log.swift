import Dispatch
import Glibc
import Synchronization
import WavecrestText
import WavecrestViews

/// Writes lines from a queue of its own, so that a slow reader never holds up a request.
package final class Log: Sendable {
    package enum Format: String, CaseIterable, Sendable { case text, json }

    package enum Level: String, CaseIterable, Sendable {
        case debug, info, warning, error
    }

    private struct Entry {
        /// Since 1970.
        let milliseconds: Int
        let level: Level
        let message: String
        let fields: [JSON.Member]
    }

    /// The most lines that wait to be written. Further ones are dropped, and counted.
    private static let backlog = 20000

    private let format: Format
    private let levels: Set<Level>
    private let output: @Sendable ([UInt8]) -> Void
    private let queue = DispatchQueue(label: "wavecrest.log")
    private let pending = Mutex<(entries: [Entry], dropped: Int)>(([], 0))

    package init(format: Format, level: Level, output: @escaping @Sendable ([UInt8]) -> Void) {
        self.format = format
        self.output = output
        levels = Set(Level.allCases.drop { $0 != level })
    }

    /// `message` is our own text. Whatever comes from outside goes in `fields`, which are escaped.
    package func write(_ level: Level, _ message: String, _ fields: [JSON.Member] = []) {
        guard levels.contains(level) else { return }
        var time = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        let isFirst = pending.withLock { pending in
            guard pending.entries.count < Self.backlog else {
                pending.dropped += 1
                return false
            }
            pending.entries.append(
                Entry(
                    milliseconds: time.tv_sec * 1000 + time.tv_nsec / 1_000_000, level: level,
                    message: message, fields: fields))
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
        if !entries.isEmpty { output(lines(of: entries)) }
        if dropped > 0 {
            write(.warning, "The log is read too slowly", [("droppedLines", .integer(dropped))])
        }
    }

    private func lines(of entries: [Entry]) -> [UInt8] {
        var bytes: [UInt8] = []
        var clock = (milliseconds: -1, text: "")
        for entry in entries {
            // Under load many lines have the same millisecond, so its text is made only once.
            if entry.milliseconds != clock.milliseconds {
                clock = (entry.milliseconds, Self.date(entry.milliseconds))
            }
            if format == .json {
                let head: [JSON.Member] = [
                    ("time", .string(clock.text)), ("level", .string(entry.level.rawValue)),
                    ("message", .string(entry.message)),
                ]
                JSON.object(head + entry.fields).append(to: &bytes)
            } else {
                bytes += "\(clock.text) \(entry.level.rawValue) \(entry.message)".utf8
                for field in entry.fields {
                    bytes += " \(field.name)=".utf8
                    field.value.append(to: &bytes)
                }
            }
            bytes.append(10)
        }
        return bytes
    }

    private static func date(_ milliseconds: Int) -> String {
        var seconds = milliseconds / 1000
        var parts = tm()
        var buffer = [UInt8](repeating: 0, count: 32)
        gmtime_r(&seconds, &parts)
        let length = strftime(&buffer, buffer.count, "%Y-%m-%dT%H:%M:%S", &parts)
        return
            "\(String(decoding: buffer[..<length], as: UTF8.self)).\(String(1000 + milliseconds % 1000).dropFirst())Z"
    }
}
