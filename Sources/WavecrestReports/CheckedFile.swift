import WavecrestDecoding
import WavecrestSchemas
import WavecrestText
import WavecrestViews

/// One file of a report: its verdicts, or why it could not be read.
package struct CheckedFile: Sendable {
    enum Outcome: String, CaseIterable { case passed, failed, unreadable }

    /// The file's name, as the user gave it.
    package let file: String
    /// The path of a picture of its waveform, relative to the report.
    package var picture: String?
    /// Exactly one of `result` and `error` is set.
    private let result: AudioReply<Check>?
    let error: String?

    package init(file: String, result: AudioReply<Check>) {
        self.file = file
        self.result = result
        error = nil
    }

    package init(file: String, unreadable message: String) {
        self.file = file
        result = nil
        error = message
    }

    var verdicts: [Verdict] { result?.body.verdicts ?? [] }
    var failures: [Verdict] { verdicts.filter { !$0.passed } }
    var passed: Bool { outcome == .passed }
    var outcome: Outcome { error != nil ? .unreadable : failures.isEmpty ? .passed : .failed }

    /// Such as "Checked track 2 of 3." Nil for a file with one track.
    var trackNote: String? {
        guard let info = result?.info, !info.tracks.isEmpty else { return nil }
        let noun = info.tracksRead.count == 1 ? "track" : "tracks"
        let numbers = info.tracksRead.map(String.init).joined(separator: ", ")
        return "Checked \(noun) \(numbers) of \(info.tracks.count)."
    }

    var json: JSON {
        let reply = result?.json ?? ["passed": .bool(false), "error": .string(error ?? "")]
        return reply.prepending([("file", .string(file))])
    }

    /// Values for a waveform's option `marker` that show where the faults are. A fault shorter than
    /// 50 ms is a point, and only the first fault of each verdict has a label.
    package var markers: [String] {
        verdicts.flatMap { verdict in
            verdict.faults.enumerated().map { index, fault in
                let start = JSON.number(fault.start).text
                let end = fault.duration < 0.05 ? "" : "-\(JSON.number(fault.end).text)"
                let label = index == 0 ? ",\(verdict.title)" : ""
                return "\(start)\(end),e5484d\(label)"
            }
        }
    }
}

extension [CheckedFile] {
    /// Such as "3 files: 2 passed, 1 failed."
    var tally: String {
        let parts = CheckedFile.Outcome.allCases.compactMap { outcome in
            let count = self.count { $0.outcome == outcome }
            return count > 0 ? "\(count) \(outcome.rawValue)" : nil
        }
        return isEmpty
            ? "No files."
            : "\(count) file\(count == 1 ? "" : "s"): \(parts.joined(separator: ", "))."
    }
}
