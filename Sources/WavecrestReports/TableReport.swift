import WavecrestText

/// For a terminal: the totals, and then each failure on a line of its own.
struct TableReport {
    let colored: Bool

    func lines(of results: Results) -> [String] {
        let files = results.listed.map { file in
            let outcome = painted(results.word(for: file.outcome), passed: file.passed)
            let body = columns(results.table(of: file)) + file.sentences.map(\.printable)
            return ["\(file.file.printable): \(outcome)"] + body.map { "  \($0)" }
        }
        let blocks = [[results.totals]] + files + [results.caveats]
        return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    /// The first row is the heading, and the last cell of each other row is its verdict.
    private func columns(_ rows: [[String]]) -> [String] {
        rows.enumerated().map { index, row in
            let padded = row.dropLast().enumerated().map { column, cell in
                let width = rows.map(\.[column].count).max() ?? 0
                return cell + String(repeating: " ", count: width - cell.count)
            }
            let verdict = row[row.count - 1]
            let last = index == 0 ? verdict : painted(verdict, passed: verdict == "pass")
            return (padded + [last]).joined(separator: "  ")
        }
    }

    private func painted(_ text: String, passed: Bool) -> String {
        colored ? "\u{1B}[\(passed ? 32 : 31)m\(text)\u{1B}[0m" : text
    }
}
