import Glibc
import WavecrestDecoding
import WavecrestFetching
import WavecrestService
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// Opens a command's operands as audio. A URL or a pipe is first copied to a temporary file.
struct OperandReader: Sendable {
    private typealias Opened = (file: FileDescriptor, early: EarlyDecoder?)

    private let configuration: Configuration
    private let progress: ProgressBar
    private let workers: WorkerPool
    private let temporaryDirectory: String
    private let copying = BlockingPool(width: 1)

    /// `count` is how many times `read` or `render` will be called, for the progress bar.
    init(_ configuration: Configuration, environment: Environment, count: Int) {
        self.configuration = configuration
        temporaryDirectory = environment.temporaryDirectory
        progress = ProgressBar(inputs: count)
        workers = WorkerPool(configuration, queue: .max / 2)
    }

    var workerCount: Int { configuration.workers }

    /// Opens one file of a batch, and runs `work` on it.
    func read<Value>(_ operand: Operand, _ work: (FileAudio) async throws -> Value) async throws
        -> Value
    {
        defer { progress.finishInput() }
        return try await work(audio(in: open(operand), of: operand))
    }

    /// Opens one operand for each of a view's inputs, and runs `work` on them all.
    func read<Value>(_ operands: [Operand], _ work: (any Inputs) async throws -> Value)
        async throws -> Value
    {
        defer { progress.finishInput() }
        var inputs: [Input: FileAudio] = [:]
        for operand in operands {
            // A report already gives the name of the main input.
            let file =
                try await operand.input.isMain
                ? open(operand) : naming([operand]) { try await open(operand) }
            inputs[operand.input] = audio(in: file, of: operand)
        }
        return try await work(FileInputs(inputs))
    }

    /// Runs `work` on a file that has been opened already.
    func read<Value>(
        _ file: FileDescriptor, of operand: Operand, _ work: (FileAudio) async throws -> Value
    ) async rethrows -> Value {
        defer { progress.finishInput() }
        return try await work(audio(in: file, of: operand))
    }

    /// Runs a plan on one operand for each of its view's inputs. With `decodesEarly`, a pipe or a
    /// URL is summarised while it is read.
    func render(_ plan: Plan, of operands: [Operand], decodesEarly: Bool) async throws -> Output {
        defer { progress.finishInput() }
        var opened: [Opened] = []
        defer { for input in opened { input.early?.cancel() } }
        for operand in operands {
            opened.append(
                try await naming([operand]) {
                    try await open(operand, decodingFor: decodesEarly ? plan : nil)
                })
        }
        return try await naming(operands) {
            if let drawn = try await plan.outputOfPrecomputed(opened[0].file) {
                guard operands[0].tracks == .default else {
                    throw operands[0].input.precomputedTrackError
                }
                return drawn
            }
            let inputs = zip(operands, opened).map {
                ($0.input, audio(in: $1.file, of: $0, early: $1.early, plan: plan))
            }
            return try await plan.render(FileInputs(Dictionary(uniqueKeysWithValues: inputs)))
        }
    }

    /// Runs `work`, and puts the operands' names before the message if the input is unreadable.
    /// An error about a URL names that already.
    func naming<Value>(_ operands: [Operand], _ work: () async throws -> Value) async throws
        -> Value
    {
        do {
            return try await work()
        } catch let error where !(error is FetchError) && Failure(error).status == .unreadable {
            let names = operands.map { Terminal.harmless($0.name) }.joined(separator: " or ")
            throw Failure.unreadable("\(names): \(Failure(error).message)")
        }
    }

    private func audio(
        in file: FileDescriptor, of operand: Operand, early: EarlyDecoder? = nil, plan: Plan? = nil
    ) -> FileAudio {
        FileAudio(
            file, tracks: operand.tracks, workers: workers, early: early, plan: plan,
            progress: progress.observer)
    }

    func open(_ operand: Operand) async throws -> FileDescriptor {
        try await open(operand, decodingFor: nil).file
    }

    private func open(_ operand: Operand, decodingFor plan: Plan?) async throws -> Opened {
        if operand.isURL {
            let copier = try copier(for: operand, decodesEarly: plan != nil)
            try await copier.download(AudioURL(operand.text), progress: progress)
            return (copier.file, copier.early)
        }
        if operand.isStandardInput && Terminal.givesInput {
            throw Failure.usage("Standard input is a terminal. Pipe the audio in, or name a file.")
        }
        return try await copying.run {
            let file: FileDescriptor
            do throws(Errno) {
                file = try operand.isStandardInput ? .duplicate(STDIN_FILENO) : .open(operand.text)
            } catch {
                let hint =
                    operand.text.contains("\u{FFFD}")
                    ? " Names must be UTF-8: rename it, or pipe it to -." : ""
                throw Failure.unreadable("The file cannot be opened: \(error).\(hint)")
            }
            let status = try file.status()
            guard !status.isDirectory else {
                throw Failure.unreadable("This is a folder. Name the files in it.")
            }
            if status.isRegularFile { return (file, nil) }
            let copier = try copier(for: operand, decodesEarly: plan != nil)
            try copier.copy(file, for: plan)
            return (copier.file, copier.early)
        }
    }

    private func copier(for operand: Operand, decodesEarly: Bool) throws -> Copier {
        let input = JobInput(file: try temporaryFile(), tracks: operand.tracks)
        let early =
            decodesEarly
            ? EarlyDecoder(input, workers: workers, scratch: { try temporaryFile() }) : nil
        return Copier(to: input.file, early: early, configuration)
    }

    func temporaryFile() throws -> FileDescriptor {
        do {
            return try .temporary(in: temporaryDirectory)
        } catch {
            throw Failure.unreadable(
                "No temporary file can be made in \(quoted(temporaryDirectory)): \(error). Set TMPDIR."
            )
        }
    }
}
