import WavecrestText

/// For a job summary or a comment: the totals, and then each failed file's faults and pictures.
enum MarkdownReport {
    static func lines(of results: Results) -> [String] {
        let blocks =
            [["## \(results.title). \(results.totals)"]]
            + results.listed.flatMap { self.blocks(of: $0, in: results) }
            + results.caveats.map { [$0] }
        return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    private static func blocks(of file: CheckedFile, in results: Results) -> [[String]] {
        let mark = file.passed ? "✅" : "❌"
        let title = "### \(mark) \(code(file.file)) \(results.word(for: file.outcome))"
        var table = results.table(of: file).map { "| \($0.joined(separator: " | ")) |" }
        if !table.isEmpty { table.insert("|---|---|---|---|", at: 1) }
        let pictures = file.pictures.compactMap { picture in
            picture.path.map { "![\(picture.title)](\($0.percentEncoded(alsoKeeping: "/")))" }
        }
        // Only an error may quote a user's text.
        let sentences = file.error.map { [escaped($0)] } ?? file.sentences.map { "- \($0)" }
        return [
            [title], sentences, pictures.isEmpty ? [] : [pictures.joined(separator: " ")], table,
        ]
    }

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
}
