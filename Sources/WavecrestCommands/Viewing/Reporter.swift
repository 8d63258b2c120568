import WavecrestOptions
import WavecrestReports
import WavecrestText

/// Writes the report of `check` or `diff`, in the form and to the place that the flags ask for.
struct Reporter: Sendable {
    private static let reportOption = Option<CheckReport>(
        "report", .cases,
        "The form of the result. Default what -o's extension says, or table on a terminal, or json."
    )
    private static let passesOption = Option(
        "showPasses", .flag, "Lists and draws the files that pass too. Default false.")
    /// With `png` there is no report, but the picture of one file.
    private static let reportsByExtension: KeyValuePairs<String, CheckReport?> = [
        "json": .json, "xml": .junit, "md": .markdown, "html": .html, "txt": .table, "log": .table,
        "png": nil,
    ]

    static let options =
        Destination.options(forms: []) + [reportOption.spec, passesOption.spec]

    let destination: Destination
    private let command: Results.Command
    private let report: CheckReport
    private let isChosen: Bool
    private let showsPasses: Bool
    private let isColored: Bool

    init(_ options: Options, of command: Results.Command, environment: Environment) throws {
        self.command = command
        destination = try Destination(options)
        let chosen = try options.value(Self.reportOption)
        // Any other extension is refused even with --report. In `check -o *.mp3`, where the
        // report's name was forgotten, the report would otherwise overwrite the first recording.
        let implied = try destination.index(among: Self.reportsByExtension.map(\.key))
            .flatMap { Self.reportsByExtension[$0].value }
        let isOnTerminal = destination.path == nil && Terminal.showsOutput
        report = chosen ?? implied ?? (isOnTerminal ? .table : .json)
        isChosen = chosen != nil
        showsPasses = try options.value(Self.passesOption) ?? false
        isColored = isOnTerminal && environment["NO_COLOR"] ?? "" == ""
        if wantsPicture && isChosen {
            throw Failure.usage("A .png is a picture, and no report. Leave --report out.")
        }
    }

    /// Whether the result is the picture of one file, and not a report.
    var wantsPicture: Bool { destination.fileExtension == "png" }

    /// Call this before the work. `isList` is false only for one file that was named by itself.
    func check(inputs: [String], isList: Bool) throws {
        if wantsPicture && isList {
            throw Failure.usage("A .png shows one file. For several, write a .html or .md report.")
        }
        try destination.check(isText: true, inputs: inputs)
    }

    /// Whether the report has pictures of a file with this outcome.
    func draws(passed: Bool) -> Bool { report.hasPictures && (showsPasses || !passed) }

    /// Writes the report on the files that `names` lists, or their one picture.
    func write(_ outcomes: [Result<CheckedFile, Failure>], of names: [String], isList: Bool) throws
    {
        let files = try zip(names, outcomes).enumerated().map { index, pair in
            switch pair.1 {
            case .success(let file): try writingPictures(of: file, number: index + 1)
            case .failure(let failure):
                CheckedFile(file: pair.0, unreadable: failure.message, in: command)
            }
        }
        if report == .json && !isChosen && !isList {
            // As the server would answer: the one reply or picture, and not a list.
            guard case .success(let only) = outcomes[0], !wantsPicture || !only.pictures.isEmpty
            else { return }
            try destination.write(only.pictures.first?.png ?? only.reply.bytes + "\n".utf8)
        } else {
            let results = Results(of: command, files, showsPasses: showsPasses)
            try destination.write(Array(report.text(of: results, colored: isColored).utf8))
        }
    }

    /// Whether to repeat the failures on standard error. A table on standard output has them.
    var repeatsReasons: Bool { destination.path != nil || report != .table }

    /// Writes a Markdown report's pictures beside it. Their names have `number` in them, since
    /// files in different folders may have the same name.
    private func writingPictures(of file: CheckedFile, number: Int) throws -> CheckedFile {
        guard report == .markdown else { return file }
        let stem = (file.file.split(separator: "/").last ?? "").prefix(60).map {
            $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "-"
        }
        var file = file
        for (index, picture) in file.pictures.enumerated() {
            let name = "\(picture.title.lowercased())-\(number)-\(String(stem)).png"
            try Destination.write(picture.png, to: "\(destination.folder)/\(name)")
            file.pictures[index].path = name
        }
        return file
    }
}
