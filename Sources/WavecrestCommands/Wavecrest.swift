import Glibc
import WavecrestDecoding
import WavecrestOptions
import WavecrestRendering
import WavecrestService
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// The `wavecrest` program.
public enum Wavecrest {
    /// Runs the command that the process's arguments name, and exits.
    ///
    /// Call it before anything else, from a `main` that is not async: decoding happens in workers,
    /// which are this same executable.
    ///
    /// ```swift
    /// // main.swift
    /// import WavecrestCommands
    ///
    /// Wavecrest.main(styles: [MyStyle()])
    /// ```
    ///
    /// - Parameter styles: Styles of your own. The server and the commands offer each by its name.
    @available(*, noasync, message: "a worker has to confine itself before any thread starts")
    public static func main(styles: [any WaveformStyle] = []) -> Never {
        Worker.runIfAsked(CommandLine.exactArguments)
        Terminal.openStreams()
        let words = commandLine
        let readsAudio = words.first.map(isViewCommand) == true
        if readsAudio {
            Worker.forkAhead()
            Memory.prepareForJobs()
        }
        Task {
            do {
                exit(try await run(words, styles: styles).rawValue)
            } catch {
                let failure = Failure(error)
                Terminal.complain(failure.message)
                exit(failure.status.rawValue)
            }
        }
        if readsAudio { Memory.touchPages() }
        // Unlike `dispatchMain`, this keeps the main thread, and with it the process's /proc entry.
        while true { pause() }
    }

    /// The command and its arguments. Under the name `audiowaveform`, the program is that command.
    private static var commandLine: [String] {
        let words = Array(CommandLine.exactArguments.dropFirst())
        let name = CommandLine.exactArguments.first?.split(separator: "/").last ?? ""
        return name == AudiowaveformCommand.name ? [AudiowaveformCommand.name] + words : words
    }

    /// Whether to start a worker at once, so that it gets ready while the options are read. The
    /// catalog is not built yet, so any word that is not one of the other commands counts.
    private static func isViewCommand(_ word: String) -> Bool {
        let others = ["serve", "sign", "token", "health", "openapi", "help", "version"]
        return !word.hasPrefix("-") && !others.contains(word)
    }

    private static func run(_ words: [String], styles: [any WaveformStyle]) async throws
        -> ExitStatus
    {
        let environment = Environment.current
        // A wrong limit is reported only by a command that uses the limits, and not by --help.
        // Building the table of settings takes a twentieth of a short run, so it is left out if unused.
        let isSet = environment.variables.keys.contains { $0.hasPrefix("WAVECREST_") }
        let limits = Result {
            try Settings(isSet ? Setting.limits : [], environment: environment).service
        }
        let catalog = Catalog(styles: styles, maxPixels: ((try? limits.get()) ?? .init()).maxPixels)
        let commands: [any Command] =
            [ServeCommand(styles: styles)] + ViewCommand.all(catalog, limits: limits)
            + [
                AudiowaveformCommand(limits: limits), SignCommand(), TokenCommand(catalog: catalog),
                HealthCommand(),
                OpenAPICommand(catalog: catalog),
            ]
        func command(named name: String) throws -> any Command {
            if let command = commands.first(where: { $0.name == name }) { return command }
            let hint = Spelling.suggestion(
                for: name, among: commands.map(\.name), otherwise: "--help lists them.")
            throw Failure.usage("There is no command \(quoted(name)). \(hint)")
        }

        switch words.first {
        case nil: throw Failure.usage("Name a command.\n\n\(Help.overview(of: commands))")
        case "--version", "-V", "version": try Terminal.print("wavecrest \(wavecrestVersion)\n")
        case "--help", "-h", "help":
            try Terminal.print(
                words.count > 1
                    ? Help.text(of: command(named: words[1])) : Help.overview(of: commands))
        case let name?:
            let command = try command(named: name)
            let arguments = try command.arguments(in: words.dropFirst())
            guard arguments.wantsHelp else {
                return try await command.run(arguments, environment: environment)
            }
            try Terminal.print(Help.text(of: command))
        }
        return .success
    }
}
