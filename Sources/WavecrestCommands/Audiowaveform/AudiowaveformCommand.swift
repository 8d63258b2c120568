import WavecrestOptions
import WavecrestService

/// Stands in for BBC's audiowaveform, with its flags, defaults, files and exit statuses.
struct AudiowaveformCommand: Command {
    static let name = "audiowaveform"

    var name: String { Self.name }
    let operands = ""
    let purpose = "Takes the command line of BBC's audiowaveform, and writes the same files."
    var options: [OptionSpec] { AudiowaveformFlags.table }
    let limits: Result<Configuration, any Error>

    func arguments(in words: ArraySlice<String>) -> Arguments { Arguments(unparsed: words) }

    /// Every failure exits with 1, and its text begins with the words that callers look for.
    func run(_ arguments: Arguments, environment: Environment) async -> ExitStatus {
        let version = "Wavecrest \(wavecrestVersion), compatible with AudioWaveform 1.10\n"
        do {
            let flags = try AudiowaveformFlags.pairs(in: arguments.operands[...])
            if flags.contains(where: { $0.name == AudiowaveformFlags.help.name }) {
                try Terminal.print(version + "\n" + Help.text(of: self))
            } else if flags.contains(where: { $0.name == AudiowaveformFlags.version.name }) {
                try Terminal.print(version)
            } else {
                let conversion = try AudiowaveformConversion(flags, configuration: limits.get())
                try await conversion.run(environment: environment)
            }
            return .success
        } catch {
            let message = Terminal.harmless(Failure(error).message, keeping: "\n")
            Terminal.note(Array("Can't generate the output. \(message)\n".utf8))
            return .failure
        }
    }
}
