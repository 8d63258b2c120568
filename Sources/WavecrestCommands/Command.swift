import WavecrestOptions
import WavecrestViews

/// One thing that the program does.
protocol Command: Sendable {
    var name: String { get }
    /// What follows the name in the help, such as `PATH`. Empty if it takes none.
    var operands: String { get }
    var purpose: String { get }
    var options: [OptionSpec] { get }

    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus
}

/// Of several, the highest counts.
enum ExitStatus: Int32 {
    case success, failure, usage, unreadable
}
