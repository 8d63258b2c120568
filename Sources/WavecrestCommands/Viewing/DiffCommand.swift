import WavecrestOptions
import WavecrestReports
import WavecrestService
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// Runs the view `diff` on two files, or on the files of two folders, and writes one report.
struct DiffCommand: Command {
    private struct Pair: Sendable {
        let old: Operand
        let new: Operand
        var hasOld = true
        var hasNew = true

        /// What a report calls the two.
        var name: String { hasNew || new.isFromFolder ? new.name : old.name }
    }

    let view: DiffView
    let limits: Result<Configuration, any Error>

    var name: String { view.name }
    var purpose: String { "Says whether two files, or two folders, hold the same sound." }
    var operands: String { view.operandsHelp }
    var options: [OptionSpec] { ownOptions + view.options }

    private var ownOptions: [OptionSpec] {
        Reporter.options + [SpecFile.option.spec] + view.trackOptions
    }

    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus {
        let own = try arguments.options(ownOptions, owner: name)
        let reporter = try Reporter(own, of: .diff, environment: environment)
        let flags = try arguments.options(view.options, owner: name)
        let spec = try own.value(SpecFile.option).map(SpecFile.init)
        let given = try DiffRules(flags, refusesUnused: spec == nil)

        let operands = try view.operands(in: arguments, options: own)
        let pairs = try Self.pairs(old: operands[0], new: operands[1])
        let rules = try pairs.map { pair in
            try spec?.read(for: pair.name, flags: flags, table: view.options) {
                options throws(OptionError) in try DiffRules(options, refusesUnused: false)
            } ?? given
        }
        let isList = pairs[0].old.isFromFolder && pairs[0].new.isFromFolder
        try reporter.check(inputs: pairs.flatMap { [$0.old.text, $0.new.text] }, isList: isList)

        let reader = OperandReader(
            try limits.get(), environment: environment,
            count: pairs.count { $0.hasOld && $0.hasNew })
        let results = await reader.each(of: pairs.indices) { index in
            let pair = pairs[index]
            guard pair.hasOld, pair.hasNew else {
                return CheckedFile(unpaired: pair.name, isNew: pair.hasNew)
            }
            let result = try await reader.read([pair.old, pair.new], rules[index].compare)
            var file = CheckedFile(file: pair.name, result: result)
            // A lone pair is drawn even if it is the same.
            if reporter.wantsPicture || reporter.draws(passed: file.passed && isList) {
                file.pictures = [CheckedFile.Picture("Difference", png: try result.body.picture())]
            }
            return file
        }
        let names = pairs.map(\.name)
        try reporter.write(results, of: names, isList: isList)
        return ExitStatus(
            of: results.map { $0.map(\.failure) }, names: names,
            printingReasons: reporter.repeatsReasons)
    }

    /// The files of two folders are paired by their paths within them.
    private static func pairs(old: Operand, new: Operand) throws -> [Pair] {
        guard old.isFolder || new.isFolder else {
            // git gives this for the other side of a file that is added or deleted.
            let absent = old.text == new.text ? nil : "/dev/null"
            return [
                Pair(old: old, new: new, hasOld: old.text != absent, hasNew: new.text != absent)
            ]
        }
        guard old.isFolder, new.isFolder else {
            let (folder, other) = old.isFolder ? (old, new) : (new, old)
            let message = "\(quoted(folder.name)) is a folder, and \(quoted(other.name)) is not."
            let exists = other.isURL || other.isStandardInput || Files.status(other.text) != nil
            throw exists
                ? Failure.usage("\(message) Give two files, or two folders.")
                : Failure.unreadable("There is no folder \(quoted(other.name)).")
        }
        let olds = Set(try AudioFolder.files(in: old.text))
        let news = Set(try AudioFolder.files(in: new.text))
        guard !olds.isEmpty || !news.isEmpty else {
            throw AudioFolder.noAudio(in: [old.text, new.text])
        }
        return olds.union(news).sorted().map {
            Pair(
                old: old.appending($0), new: new.appending($0), hasOld: olds.contains($0),
                hasNew: news.contains($0))
        }
    }
}
