import WavecrestText

/// Workflow commands, which GitHub Actions turns into an annotation on each file that failed.
enum GitHubReport {
    static func lines(of results: Results) -> [String] {
        [results.totals] + results.listed.flatMap(annotations) + results.caveats
    }

    private static func annotations(on file: CheckedFile) -> [String] {
        // The message repeats the file's name, since the job's log shows only the message.
        func annotation(_ level: String, title: String, message: String) -> String {
            "::\(level) file=\(escaped(file.file, "%:,")),title=\(escaped(title, "%:,"))::"
                + escaped("\(file.file): \(message)", "%")
        }
        if let error = file.error {
            return [annotation("error", title: "Unreadable audio", message: error)]
        }
        return file.failures.map { annotation("error", title: $0.title, message: $0.explanation) }
            + file.notes.map { annotation("notice", title: "Note", message: $0) }
    }

    /// Percent-encodes the characters of `special`, which a workflow command gives a meaning.
    private static func escaped(_ text: String, _ special: String) -> String {
        text.printable.percentEncoded { !special.utf8.contains($0) }
    }
}
