import WavecrestOptions
import WavecrestReports
import WavecrestService
import WavecrestViews

/// Runs the view `check` on any number of files, and writes one report on them all.
struct CheckCommand: Command {
    let view: CheckView
    /// Draws the waveforms of a report.
    let picture: WaveformView
    let limits: Result<Configuration, any Error>

    var name: String { view.name }
    var purpose: String { view.commandPurpose }
    var operands: String { view.operandsHelp }
    var options: [OptionSpec] { ownOptions + view.options }

    private var ownOptions: [OptionSpec] {
        Reporter.options + [SpecFile.option.spec] + view.trackOptions
    }

    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus {
        let own = try arguments.options(ownOptions, owner: name)
        let reporter = try Reporter(own, of: .check, environment: environment)
        let flags = try arguments.options(view.options, owner: name)
        let spec = try own.value(SpecFile.option).map(SpecFile.init)
        try CheckRules.requireValidValues(flags)

        let operands = try view.operands(in: arguments, options: own)
        let isList = operands.count > 1 || operands[0].isFromFolder
        let rules = try operands.map { try self.rules(for: $0, in: spec, flags: flags) }
        if isList { spec?.warnOfUnusedSections(among: operands.map(\.name)) }
        try reporter.check(inputs: operands.map(\.text), isList: isList)

        let reader = OperandReader(
            try limits.get(), environment: environment, count: operands.count)
        let batch = Batch(operands: operands, reader: reader)
        let results = await batch.map { index, audio in
            let result = try await rules[index].check(audio, drawsLoudness: reporter.wantsPicture)
            var file = CheckedFile(file: operands[index].name, result: result)
            if reporter.draws(passed: file.passed) {
                file.pictures = [try await waveform(of: audio, marking: result.body)]
            }
            let drawsLoudness = !file.pictures.isEmpty && result.body.concernsLoudness
            if drawsLoudness || reporter.wantsPicture, let png = try result.body.loudnessPicture() {
                file.pictures.append(CheckedFile.Picture("Loudness", png: png))
            }
            return (file: file, failure: result.body.failure)
        }
        let names = operands.map(\.name)
        try reporter.write(results.map { $0.map(\.file) }, of: names, isList: isList)
        return ExitStatus(
            of: results.map { $0.map(\.failure) }, names: names,
            printingReasons: reporter.repeatsReasons)
    }

    private func rules(for operand: Operand, in spec: SpecFile?, flags: Options) throws
        -> CheckRules
    {
        guard let spec else { return try CheckRules(flags) }
        if flags.given.isEmpty && !spec.covers(operand.name) {
            Terminal.complain(
                "warning: \(operand.name) matches no pattern of the spec, so it has no limits.")
        }
        return try spec.read(for: operand.name, flags: flags, table: view.options) {
            options throws(OptionError) in try CheckRules(options, refusesUnused: false)
        }
    }

    private func waveform(of audio: FileAudio, marking check: Check) async throws
        -> CheckedFile.Picture
    {
        let pairs =
            [("width", "900"), ("height", "120"), ("style", "classic"), ("axis", "true")]
            + check.markers.map { ("marker", $0) }
        let plan = try picture.plan(Options(pairs, table: picture.options, owner: picture.name))
        return CheckedFile.Picture("Waveform", png: try await plan.render(audio).bytes)
    }
}
