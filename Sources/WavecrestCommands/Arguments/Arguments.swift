import WavecrestOptions
import WavecrestText
import WavecrestViews

/// The words after a command's name.
struct Arguments {
    private(set) var operands: [String] = []
    /// Each under its name in the command's table, so `--bar-width 3` is `("barWidth", "3")`.
    private(set) var flags: [Options.Pair] = []
    private(set) var wantsHelp = false

    /// Every word as an operand, for a command that parses them itself.
    init(unparsed words: ArraySlice<String>) { operands = Array(words) }

    init(_ words: ArraySlice<String>, for command: some Command) throws {
        var rest = words
        while let word = rest.popFirst() {
            switch word {
            case "--":
                operands += rest
                rest = []
            case _ where word == "--help" || words == ["-h"]:
                wantsHelp = true
                return
            case _ where word.hasPrefix("-") && word != "-":
                flags.append(try Self.flag(word, &rest, for: command))
            default: operands.append(word)
            }
        }
        guard command.operands.isEmpty, let operand = operands.first else { return }
        throw Failure.usage(
            "\(command.name) takes only flags, not \(quoted(operand)). See wavecrest \(command.name) --help."
        )
    }

    /// The one operand, which the help calls `name`.
    func operand(_ name: String) throws -> String {
        guard operands.count == 1 else {
            throw Failure.usage(
                operands.isEmpty
                    ? "Give a \(name). See --help." : "Give one \(name), not \(operands.count).")
        }
        return operands[0]
    }

    /// The flags that are in `table`.
    func options(_ table: [OptionSpec], owner: String) throws -> Options {
        try Options(
            flags.filter { flag in table.contains { $0.name == flag.name } }, table: table,
            owner: owner)
    }

    private static func flag(
        _ word: String, _ rest: inout ArraySlice<String>, for command: some Command
    ) throws -> Options.Pair {
        let typed = word.prefix { $0 != "=" }
        let name = typed == "-o" ? "output" : Spelling.folded(typed)
        guard let spec = command.options.named(name) else {
            if typed == word, name.hasPrefix("no"),
                let negated = command.options.named(String(name.dropFirst(2))),
                negated.isSwitch
            {
                return (negated.name, "false")
            }
            throw unknown(typed, for: command)
        }
        if typed != word { return (spec.name, String(word.dropFirst(typed.count + 1))) }
        if spec.isSwitch && !(rest.first.map(spec.switchValues.contains) ?? false) {
            return (spec.name, "true")
        }
        guard let value = rest.popFirst(), !value.hasPrefix("--") else {
            throw Failure.usage("\(spec.flag) needs a value.")
        }
        return (spec.name, value)
    }

    private static func unknown(_ typed: Substring, for command: some Command) -> Failure {
        if let secret = Setting.all.first(where: {
            $0.isSecret && $0.spec.name.lowercased() == Spelling.folded(typed)
        }) {
            return .usage(
                "Secrets are never flags, which every user can see. Set \(secret.variable) or \(secret.variable)_FILE."
            )
        }
        if !typed.hasPrefix("--") && typed.count == 2 {
            return .usage(
                "\(command.name) has no flag \(quoted(typed)). Only -o is short; wavecrest \(command.name) --help lists the others."
            )
        }
        let hint = Spelling.suggestion(
            for: String(typed), among: command.options.map(\.flag),
            otherwise: command.options.isEmpty
                ? "It takes none." : "wavecrest \(command.name) --help lists them.")
        return .usage("\(command.name) has no flag \(quoted(typed)). \(hint)")
    }
}

extension OptionSpec {
    var flag: String { Spelling.flag(name) }

    /// Whether the flag may be given with no value, as in `--axis`, which means true.
    var isSwitch: Bool { switchValues.contains("true") }

    fileprivate var switchValues: [String] {
        switch schema {
        case .flag: ["true", "false"]
        case .choice(let names): names
        default: []
        }
    }
}
