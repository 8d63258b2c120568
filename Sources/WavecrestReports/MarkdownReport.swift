import WavecrestText
import WavecrestViews

/// For a job summary or a comment: each file's waveform, verdicts and faults.
enum MarkdownReport {
    static func lines(of files: [CheckedFile]) -> [String] {
        let blocks = [["## Audio check"], [files.tally]] + files.flatMap(blocks)
        return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    private static func blocks(of file: CheckedFile) -> [[String]] {
        let title = ["### \(mark(file.passed)) \(code(file.file)) \(file.outcome.rawValue)"]
        if let error = file.error { return [title, [escaped(error)]] }
        let table =
            ["| Check | Limit | Actual | Verdict |", "|---|---|---|---|"]
            + file.verdicts.map {
                "| \($0.title) | \($0.limitText) | \($0.actualText) | \(mark($0.passed)) "
                    + "\($0.passed ? "pass" : "fail") |"
            }
        let picture = file.picture.map { ["![Waveform](\(link($0)))"] } ?? []
        let note = file.trackNote.map { [$0] } ?? []
        return [title, note, picture, table, file.failures.map { "- \($0.explanation)" }]
    }

    private static func mark(_ passed: Bool) -> String { passed ? "✅" : "❌" }

    /// Puts text in a code span. Backslashes would stop markup, but GitHub would still turn `#12`,
    /// `@name` and `:smile:` in a file's name into links and emoji.
    private static func code(_ text: String) -> String {
        let runs = text.unicodeScalars.split { $0 != "`" }.map(\.count)
        let fence = String(repeating: "`", count: (runs.max() ?? 0) + 1)
        return "\(fence) \(text.printable) \(fence)"
    }

    private static func escaped(_ text: String) -> String {
        text.printable.replacingScalars {
            "\\`*_[]<>&#|~!$@:".unicodeScalars.contains($0) ? "\\\($0)" : nil
        }
    }

    private static func link(_ path: String) -> String {
        path.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain =
                byte < 128
                && (character.isLetter || character.isNumber || "-._/".contains(character))
            return isPlain
                ? String(character)
                : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
        }.joined()
    }
}
