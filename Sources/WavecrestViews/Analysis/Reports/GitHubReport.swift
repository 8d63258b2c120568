import WavecrestText

/// Workflow commands, which GitHub Actions turns into an annotation on each file that failed.
enum GitHubReport {
    static func lines(of files: [CheckedFile]) -> [String] {
        files.flatMap { file in
            file.error.map { [annotation(on: file, title: "Unreadable audio", message: $0)] }
                ?? file.failures.map {
                    annotation(on: file, title: $0.title, message: $0.explanation)
                }
        } + [files.tally]
    }

    /// The message names the file too, since the job's log shows nothing else.
    private static func annotation(on file: CheckedFile, title: String, message: String) -> String {
        "::error file=\(escaped(file.file, "%:,")),title=\(escaped(title, "%:,"))::"
            + escaped("\(file.file): \(message)", "%")
    }

    private static func escaped(_ text: String, _ special: String) -> String {
        text.printable.percentEncoded { !special.utf8.contains($0) }
    }
}
