import WavecrestText

/// The forms in which `wavecrest check` and `wavecrest diff` report on their files.
package enum CheckReport: String, CaseIterable, Sendable {
    case table, json, junit, github, markdown, html

    package var hasPictures: Bool { self == .markdown || self == .html }

    /// The whole report. `colored` adds terminal colours to a table, and changes no other form.
    package func text(of results: Results, colored: Bool = false) -> String {
        let lines =
            switch self {
            case .table: TableReport(colored: colored).lines(of: results)
            case .json: [JSON.array(results.files.map(\.json)).text]
            case .junit: JUnitReport.lines(of: results)
            case .github: GitHubReport.lines(of: results)
            case .markdown: MarkdownReport.lines(of: results)
            case .html: HTMLReport.lines(of: results)
            }
        return lines.map { $0 + "\n" }.joined()
    }
}
