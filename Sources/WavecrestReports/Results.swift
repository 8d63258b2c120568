/// All that one report is about.
package struct Results: Sendable {
    package enum Command: String, Sendable { case check, diff }

    let command: Command
    let files: [CheckedFile]
    /// Whether reports for people also list the files that passed, and every limit of each file.
    let showsPasses: Bool

    package init(of command: Command, _ files: [CheckedFile], showsPasses: Bool = false) {
        self.command = command
        self.files = files
        self.showsPasses = showsPasses
    }

    var title: String { "Audio \(command.rawValue)" }

    /// Such as "3 files: 2 passed, 1 failed."
    var totals: String {
        let parts = CheckedFile.Outcome.allCases.compactMap { outcome in
            let count = files.count { $0.outcome == outcome }
            return count > 0 ? "\(count) \(word(for: outcome))" : nil
        }
        return files.isEmpty
            ? "No files."
            : "\(files.count) file\(files.count == 1 ? "" : "s"): \(parts.joined(separator: ", "))."
    }

    /// The files that a report for people lists, with the passes last. A lone file is listed if
    /// there is a note on it.
    var listed: [CheckedFile] {
        files.filter { !$0.passed }
            + files.filter { $0.passed && (showsPasses || files.count == 1 && !$0.notes.isEmpty) }
    }

    /// What was left unchecked in files that are not listed, and what the presets cannot certify.
    /// Each is said once.
    var caveats: [String] {
        let isListed = listed.count == files.count
        let unsaid = isListed ? [] : files.filter(\.passed).flatMap(\.omissions)
        let omissions = Set(unsaid).sorted().map { omission in
            let count = unsaid.count { $0 == omission }
            return "For \(count) of the rest, which --show-passes lists: \(omission)"
        }
        return omissions + Set(files.compactMap(\.caveat)).sorted()
    }

    func word(for outcome: CheckedFile.Outcome) -> String {
        switch (command, outcome) {
        case (.diff, .passed): "the same"
        case (.diff, .failed): "different"
        default: outcome.rawValue
        }
    }

    /// A file's limits and figures, under a heading. Empty unless passes are shown.
    func table(of file: CheckedFile) -> [[String]] {
        let rows = file.findings.compactMap { finding in
            finding.comparison.map {
                [finding.title, $0.limit, $0.actual, finding.passed ? "pass" : "FAIL"]
            }
        }
        return showsPasses && !rows.isEmpty ? [["Check", "Limit", "Actual", "Verdict"]] + rows : []
    }
}
