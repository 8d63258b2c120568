import WavecrestText
import WavecrestWaveform

/// What checking one file came to.
package struct CheckedFile: Sendable {
    /// As the user gave it.
    package let file: String
    /// The path of its waveform, relative to the report.
    package var picture: String?

    /// Why it could not be checked.
    private(set) var error: String?
    private(set) var verdicts: [Verdict]
    private var members: [JSON.Member]

    /// `output` is what `CheckView` rendered.
    package init(file: String, output: Output) {
        self.init(file: file, unreadable: "The check gave no verdict.")
        guard let reply = try? JSON(parsing: output.bytes), case .object(let members) = reply,
            let checks = reply["checks"]
        else { return }
        (error, verdicts, self.members) = (nil, checks.elements.map(Verdict.init), members)
    }

    package init(file: String, unreadable message: String) {
        (self.file, error, verdicts) = (file, message, [])
        members = [("passed", .bool(false)), ("error", .string(message))]
    }

    /// Values for a waveform's `marker` option that show where the faults are.
    package var markers: [String] {
        verdicts.flatMap { verdict in
            verdict.faults.enumerated().map { index, fault in
                let (start, end) = (JSON.number(fault.start).text, JSON.number(fault.end).text)
                let label = index == 0 ? ",\(verdict.title)" : ""
                return "\(start)\(fault.duration < 0.05 ? "" : "-\(end)"),e5484d\(label)"
            }
        }
    }

    var passed: Bool { error == nil && failures.isEmpty }
    var failures: [Verdict] { verdicts.filter { !$0.passed } }
    var json: JSON { .object([("file", .string(file))] + members) }
    /// One word.
    var outcome: String { error != nil ? "unreadable" : passed ? "passed" : "failed" }
}

extension [CheckedFile] {
    /// Such as "3 files: 2 passed, 1 failed."
    var tally: String {
        let parts = ["passed", "failed", "unreadable"].compactMap { outcome in
            let count = self.count { $0.outcome == outcome }
            return count > 0 ? "\(count) \(outcome)" : nil
        }
        return isEmpty
            ? "No files."
            : "\(count) file\(count == 1 ? "" : "s"): \(parts.joined(separator: ", "))."
    }
}
