import WavecrestDecoding
import WavecrestOptions
import WavecrestSchemas
import WavecrestService
import WavecrestText
import WavecrestViews

/// Runs one family of views on files or URLs, with no server and no store.
struct ViewCommand: Command {
    /// The views of the family, such as `waveform.svg` and `waveform.png`. The first is the
    /// default.
    private let forms: [any View]
    private let limits: Result<Configuration, any Error>

    /// `limits` holds the settings, or what is wrong with them, which is reported only if the
    /// command gets as far as needing them.
    init(forms: [any View], limits: Result<Configuration, any Error>) {
        // A form that is text comes first, since the default goes to standard output.
        self.forms = forms.filter(\.isText) + forms.filter { !$0.isText }
        self.limits = limits
    }

    /// A command for each family in the catalog, and `info`.
    static func all(_ catalog: Catalog, limits: Result<Configuration, any Error>) -> [any Command] {
        let check = CheckCommand(view: catalog.check, picture: catalog.png, limits: limits)
        let views = catalog.views + [InfoView()]
        var seen: Set<String> = []
        let families = views.map { family(ofView: $0.name) }.filter { seen.insert($0).inserted }
        return families.map { name -> any Command in
            if name == check.name { return check }
            if name == catalog.diff.name { return DiffCommand(view: catalog.diff, limits: limits) }
            return ViewCommand(
                forms: views.filter { family(ofView: $0.name) == name }, limits: limits)
        }
    }

    var name: String { family(ofView: forms[0].name) }
    var purpose: String { forms[0].commandPurpose }
    var operands: String { forms[0].operandsHelp }
    var options: [OptionSpec] { ownOptions + viewOptions }

    private var ownOptions: [OptionSpec] { Destination.options(forms: forms.map(\.form)) }
    private var viewOptions: [OptionSpec] { [OptionSpec](of: forms) + forms[0].trackOptions }

    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus {
        let own = try arguments.options(ownOptions, owner: name)
        let destination = try Destination(own)
        let view = forms[try destination.choice(among: forms.map(\.form), own)]

        let options = try arguments.options(viewOptions, owner: view.name)
        let plan = try view.sizedPlan(options)
        let operands = try view.operands(in: arguments, options: options)
        try options.requireAllRead()
        try destination.check(isText: view.isText, inputs: operands.map(\.text))

        let reader = OperandReader(
            try limits.get(), environment: environment,
            count: view.takesManyFiles ? operands.count : 1)
        if view.takesManyFiles && (operands.count > 1 || operands[0].isFromFolder) {
            return try await list(Batch(operands: operands, reader: reader), plan, to: destination)
        }
        let output = try await reader.render(
            plan, of: operands, decodesEarly: view.takesPartialAudio)
        for warning in output.warnings {
            Terminal.complain("warning: \(warning.message) (\(warning.code.rawValue))")
        }
        try destination.write(output.result == nil ? output.bytes : output.bytes + "\n".utf8)
        guard let failure = output.failure else { return .success }
        throw Failure(status: .failure, message: failure)
    }

    /// Writes a JSON list with one line for each file: its result or its `error`, and its `file`.
    private func list(_ batch: Batch, _ plan: Plan, to destination: Destination) async throws
        -> ExitStatus
    {
        let outputs = await batch.map { _, audio in try await plan.render(audio) }
        let lines = zip(batch.operands, outputs).map { operand, output in
            let json: JSON =
                switch output {
                case .success(let output): output.result?.json ?? .null
                case .failure(let failure): ["error": .string(failure.message)]
                }
            return json.prepending([("file", .string(operand.name))]).text
        }
        try destination.write(Array("[\(lines.joined(separator: ",\n"))]\n".utf8))
        return ExitStatus(of: outputs.map { $0.map(\.failure) }, names: batch.operands.map(\.name))
    }
}

extension View {
    /// The extension of its files.
    fileprivate var form: String {
        name.split(separator: ".").dropFirst().first.map(String.init) ?? "json"
    }

    fileprivate var isText: Bool { form == "json" || form == "svg" }
}
