import WavecrestText
import WavecrestViews

/// For a terminal: each file's limits, actual figures and verdicts, in columns.
struct TableReport {
    let colored: Bool

    func lines(of files: [CheckedFile]) -> [String] {
        let heading = ["Check", "Limit", "Actual"]
        let rows = [heading] + files.flatMap(\.verdicts).map(cells)
        let widths = heading.indices.map { column in rows.map(\.[column].count).max() ?? 0 }
        func line(_ cells: [String], _ verdict: String) -> String {
            let padded = zip(cells, widths).map {
                $0 + String(repeating: " ", count: $1 - $0.count)
            }
            return "  " + (padded + [verdict]).joined(separator: "  ")
        }
        return files.flatMap { file -> [String] in
            let title =
                "\(file.file.printable): \(painted(file.outcome.rawValue, passed: file.passed))"
            if let error = file.error { return [title, "  \(error.printable)", ""] }
            let verdicts = file.verdicts.map {
                line(cells($0), painted($0.passed ? "pass" : "FAIL", passed: $0.passed))
            }
            let reasons = file.failures.map { "  \($0.explanation)" }
            let note = file.trackNote.map { ["  \($0)"] } ?? []
            return [title] + note + [line(heading, "Verdict")] + verdicts + reasons + [""]
        } + [files.tally]
    }

    private func cells(_ verdict: Verdict) -> [String] {
        [verdict.title, verdict.limitText, verdict.actualText]
    }

    private func painted(_ text: String, passed: Bool) -> String {
        colored ? "\u{1B}[\(passed ? 32 : 31)m\(text)\u{1B}[0m" : text
    }
}
