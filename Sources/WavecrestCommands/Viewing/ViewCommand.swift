import WavecrestDecoding
import WavecrestOptions
import WavecrestService
import WavecrestViews

/// Runs a view on a file or a URL, with no server and no store.
struct ViewCommand: Command {
    static let names = ["peaks", "waveform", "spectrum", "spectrogram", "analysis", "check"]

    let name: String
    /// The view in each of its forms. The first is the default.
    private let forms: [any View]
    private let catalog: Catalog
    private let limits: Result<Configuration, any Error>

    static func all(_ catalog: Catalog, limits: Result<Configuration, any Error>) -> [any Command] {
        names.map { name in
            // Text comes first, since the default form goes to standard output.
            let forms = catalog.views.filter { family(ofView: $0.name) == name }.sorted {
                $0.isText && !$1.isText
            }
            return ViewCommand(name: name, forms: forms, catalog: catalog, limits: limits)
        }
    }

    private var takesMany: Bool { name == "analysis" || name == "check" }

    var operands: String { takesMany ? "FILE|URL|- …" : "FILE|URL|-" }
    var purpose: String {
        name == "waveform" ? "A picture of the waveform, as SVG or PNG." : forms[0].purpose
    }
    var options: [OptionSpec] { ownOptions + [OptionSpec](of: forms) }

    private var ownOptions: [OptionSpec] {
        Destination.options(forms: forms.map(\.form))
            + (name == "check" ? [Batch.reportOption.spec] : [])
    }

    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus {
        let own = try arguments.options(ownOptions, owner: name)
        let report = try own.value(Batch.reportOption)
        let destination = try Destination(own)
        let view =
            try name == "check"
            ? forms[0] : forms[destination.choice(among: forms.map(\.form), own)]
        // Else a forgotten name, as in `-o *.mp3`, would cost a recording.
        if name == "check" { _ = try destination.index(among: Batch.reports.map(\.key)) }
        let options = try Options(
            arguments.flags.filter { flag in !ownOptions.contains { $0.name == flag.name } },
            table: [OptionSpec](of: forms), owner: view.name)
        let plan = try view.plan(options)
        try options.requireAllRead()
        let operands =
            takesMany && !arguments.operands.isEmpty
            ? arguments.operands : [try arguments.operand("file or URL")]
        try destination.check(isText: view.isText, inputs: operands)

        let reader = Reader(try limits.get(), environment: environment, inputs: operands.count)
        let batch = Batch(operands: operands, plan: plan, reader: reader, destination: destination)
        if name == "check" {
            return try await batch.check(
                report: report, picture: catalog.png, environment: environment)
        }
        if operands.count > 1 { return try await batch.list() }

        let output = try await reader.read(operands[0], naming: true) { file, audio in
            if let drawn = try plan.outputOfPrecomputed(file) { return drawn }
            return try await plan.render(audio)
        }
        for warning in output.warnings {
            Terminal.complain("warning: \(warning.message) (\(warning.code.rawValue))")
        }
        try destination.write(view.form == "json" ? output.bytes + [10] : output.bytes)
        return .success
    }
}

extension View {
    /// The extension of its files.
    fileprivate var form: String {
        name.split(separator: ".").dropFirst().first.map(String.init) ?? "json"
    }
    fileprivate var isText: Bool { form == "json" || form == "svg" }
}
