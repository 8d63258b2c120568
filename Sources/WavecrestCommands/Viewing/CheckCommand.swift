import WavecrestOptions
import WavecrestReports
import WavecrestSchemas
import WavecrestService
import WavecrestText
import WavecrestViews

/// Runs the view `check` on any number of files, and writes one report on them all.
struct CheckCommand: Command {
    /// One file that could be read.
    private struct Checked {
        let result: AudioReply<Check>
        /// The name of its waveform beside a Markdown report.
        var picture: String?
    }

    private static let reportOption = Option<CheckReport>(
        "report", .cases,
        "The form of the result. Default what -o's extension says, or table on a terminal, or json."
    )
    private static let reportsByExtension: KeyValuePairs<String, CheckReport> = [
        "json": .json, "xml": .junit, "md": .markdown, "txt": .table, "log": .table,
    ]

    let view: CheckView
    /// Draws the waveforms of a Markdown report.
    let picture: WaveformView
    let limits: Result<Configuration, any Error>

    var name: String { view.name }
    var purpose: String { view.commandPurpose }
    var operands: String { view.operandsHelp }
    var options: [OptionSpec] { ownOptions + viewOptions }

    private var ownOptions: [OptionSpec] {
        Destination.options(forms: []) + [Self.reportOption.spec]
    }
    private var viewOptions: [OptionSpec] { view.options + view.trackOptions }

    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus {
        let own = try arguments.options(ownOptions, owner: name)
        let chosen = try own.value(Self.reportOption)
        let destination = try Destination(own)
        // Any other extension is refused even with --report. In `check -o *.mp3`, where the
        // report's name was forgotten, the report would otherwise overwrite the first recording.
        let implied = try destination.index(among: Self.reportsByExtension.map(\.key))
            .map { Self.reportsByExtension[$0].value }
        let isOnTerminal = destination.path == nil && Terminal.showsOutput
        let report = chosen ?? implied ?? (isOnTerminal ? .table : .json)

        let options = try arguments.options(viewOptions, owner: name)
        let check = try view.prepare(options)
        let operands = try view.operands(in: arguments, options: options)
        try options.requireAllRead()
        try destination.check(isText: true, inputs: operands.map(\.text))

        let reader = OperandReader(
            try limits.get(), environment: environment, count: operands.count)
        let batch = Batch(operands: operands, reader: reader)
        let results = await batch.map { index, audio in
            var checked = Checked(result: try await check(FileInputs([.audio: audio])))
            if report == .markdown {
                let file = CheckedFile(file: operands[index].name, result: checked.result)
                checked.picture = try await draw(
                    file, of: audio, number: index + 1, beside: destination)
            }
            return checked
        }

        if report == .json && chosen == nil && results.count == 1 {
            // As the server would answer: the one reply, and not a list.
            if case .success(let only) = results[0] {
                try destination.write(only.result.json.bytes + "\n".utf8)
            }
        } else {
            let isColored = isOnTerminal && environment["NO_COLOR"] ?? "" == ""
            let files = zip(operands, results).map(Self.file)
            try destination.write(Array(report.text(of: files, colored: isColored).utf8))
        }
        // A table on standard output already gives the reasons.
        return batch.status(
            of: results.map { $0.map(\.result.body.failure) },
            printingReasons: destination.path != nil || report != .table)
    }

    private static func file(_ operand: Operand, _ result: Result<Checked, Failure>) -> CheckedFile
    {
        switch result {
        case .success(let checked):
            var file = CheckedFile(file: operand.name, result: checked.result)
            file.picture = checked.picture
            return file
        case .failure(let failure):
            return CheckedFile(file: operand.name, unreadable: failure.message)
        }
    }

    /// Writes a waveform with the file's faults marked, and returns its name. The name has `number`
    /// in it, since files in different folders may have the same name.
    private func draw(
        _ checked: CheckedFile, of audio: FileAudio, number: Int, beside destination: Destination
    ) async throws -> String {
        let pairs =
            [("width", "900"), ("height", "120"), ("style", "classic"), ("axis", "true")]
            + checked.markers.map { ("marker", $0) }
        let plan = try picture.plan(Options(pairs, table: picture.options, owner: picture.name))
        let output = try await plan.render(audio)
        let stem = (checked.file.split(separator: "/").last ?? "").prefix(60).map {
            $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "-"
        }
        let name = "waveform-\(number)-\(String(stem)).png"
        try Destination.write(output.bytes, to: "\(destination.folder)/\(name)")
        return name
    }
}
