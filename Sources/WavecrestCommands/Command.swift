import WavecrestOptions
import WavecrestViews

/// One thing that the program does.
protocol Command: Sendable {
    var name: String { get }
    /// What follows the name in the help, such as `PATH`. Empty if it takes none.
    var operands: String { get }
    var purpose: String { get }
    var options: [OptionSpec] { get }

    /// Parses the words after the name. The default knows Wavecrest's own style of flags.
    func arguments(in words: ArraySlice<String>) throws -> Arguments
    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus
}

extension Command {
    func arguments(in words: ArraySlice<String>) throws -> Arguments {
        try Arguments(words, for: self)
    }
}

/// How a command ends. `failure` is a failed check, or a server that cannot start or is not
/// healthy. A command that reads several files exits with the highest status among them.
enum ExitStatus: Int32 {
    case success, failure, usage, unreadable
}
