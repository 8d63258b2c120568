import WavecrestOptions
import WavecrestText
import WavecrestViews

/// Runs one plan on many inputs, a few at a time, and goes on past those that cannot be read.
struct Batch: Sendable {
    static let reportOption = Option<CheckReport>(
        "report", .cases,
        "The form of the result. Default what -o's extension says, or table on a terminal, or json."
    )

    /// By the extension of their files.
    static let reports: KeyValuePairs<String, CheckReport> = [
        "json": .json, "xml": .junit, "md": .markdown, "txt": .table, "log": .table,
    ]

    let operands: [String]
    let plan: Plan
    let reader: Reader
    let destination: Destination

    /// Prints a JSON list, each entry with its `file`.
    func list() async throws -> ExitStatus {
        let results = try await each { _, audio in try await plan.render(audio) }
        let entries = zip(operands, results).map { operand, result -> [UInt8] in
            let file: JSON.Member = ("file", .string(Reader.name(of: operand)))
            switch result {
            case .success(let output):
                return JSON.object([file]).bytes.dropLast() + ",".utf8 + output.bytes.dropFirst()
            case .failure(let failure):
                return JSON.object([file, ("error", .string(failure.message))]).bytes
            }
        }
        try destination.write(Array("[".utf8) + entries.joined(separator: ",\n".utf8) + "]\n".utf8)
        return status(of: results)
    }

    func check(report chosen: CheckReport?, picture view: WaveformView, environment: Environment)
        async throws -> ExitStatus
    {
        let isShown = destination.path == nil && Terminal.showsOutput
        let report =
            chosen ?? Self.reports.first { $0.key == destination.fileExtension }?.value
            ?? (isShown ? .table : .json)
        let results = try await each { index, audio in
            let output = try await plan.render(audio)
            var checked = CheckedFile(file: Reader.name(of: operands[index]), output: output)
            if report == .markdown {
                checked.picture = try await draw(checked, number: index + 1, of: audio, with: view)
            }
            return (output: output, checked: checked)
        }
        if report == .json, chosen == nil, results.count == 1 {
            if case .success(let only) = results[0] {
                try destination.write(only.output.bytes + [10])
            }
        } else {
            let files = zip(operands, results).map { operand, result in
                switch result {
                case .success(let result): result.checked
                case .failure(let failure):
                    CheckedFile(file: Reader.name(of: operand), unreadable: failure.message)
                }
            }
            try destination.write(
                Array(
                    report.text(of: files, colored: isShown && environment["NO_COLOR"] ?? "" == "")
                        .utf8))
        }
        return status(
            of: results.map { $0.map(\.output) },
            complaining: destination.path != nil || report != .table)
    }

    /// Writes a waveform beside the report, and gives its name. The number keeps namesakes apart.
    private func draw(
        _ checked: CheckedFile, number: Int, of audio: FileAudio, with view: WaveformView
    ) async throws -> String {
        let pairs =
            [("width", "900"), ("height", "120"), ("style", "classic"), ("axis", "true")]
            + checked.markers.map { ("marker", $0) }
        let output = try await view.plan(Options(pairs, table: view.options, owner: view.name))
            .render(audio)
        let stem = (checked.file.split(separator: "/").last ?? "").prefix(60).map {
            $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "-"
        }
        let name = "waveform-\(number)-\(String(stem)).png"
        try Destination.write(output.bytes, to: "\(destination.folder)/\(name)")
        return name
    }

    /// In the order of the operands.
    private func each<Value: Sendable>(
        _ work: @escaping @Sendable (Int, FileAudio) async throws -> Value
    ) async throws -> [Result<Value, Failure>] {
        guard operands.count(where: { $0 == "-" }) < 2 else {
            throw Failure.usage("Standard input can be read only once. Give - once.")
        }
        return await withTaskGroup(of: (index: Int, result: Result<Value, Failure>).self) { group in
            var done: [(index: Int, result: Result<Value, Failure>)] = []
            for (index, operand) in operands.enumerated() {
                // One more than there are workers, so that one is ready when a worker is.
                if index > reader.configuration.workers, let next = await group.next() {
                    done.append(next)
                }
                group.addTask {
                    do {
                        return (
                            index,
                            .success(try await reader.read(operand) { try await work(index, $1) })
                        )
                    } catch {
                        return (index, .failure(Failure(error)))
                    }
                }
            }
            for await next in group { done.append(next) }
            return done.sorted { $0.index < $1.index }.map(\.result)
        }
    }

    /// Says on standard error why it is not 0, since the report may go to a file.
    private func status(of results: [Result<Output, Failure>], complaining: Bool = true)
        -> ExitStatus
    {
        let failures: [Failure] = zip(operands, results).compactMap { operand, result in
            let failure: Failure? =
                switch result {
                case .success(let output):
                    output.failure.map { Failure(status: .failure, message: $0) }
                case .failure(let failure): failure
                }
            if let failure, complaining {
                Terminal.complain(
                    "\(Terminal.harmless(Reader.name(of: operand))): \(failure.message)")
            }
            return failure
        }
        return failures.map(\.status).max { $0.rawValue < $1.rawValue } ?? .success
    }
}
