import WavecrestText

/// The forms in which `wavecrest check` reports on its files.
package enum CheckReport: String, CaseIterable, Sendable {
    case table, json, junit, github, markdown

    /// The whole report. `colored` adds terminal colours to a table, and changes no other form.
    package func text(of files: [CheckedFile], colored: Bool = false) -> String {
        let lines =
            switch self {
            case .table: TableReport(colored: colored).lines(of: files)
            case .json: [JSON.array(files.map(\.json)).text]
            case .junit: JUnitReport.lines(of: files)
            case .github: GitHubReport.lines(of: files)
            case .markdown: MarkdownReport.lines(of: files)
            }
        return lines.map { $0 + "\n" }.joined()
    }
}
