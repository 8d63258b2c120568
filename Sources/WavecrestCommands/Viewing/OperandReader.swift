import Glibc
import WavecrestDecoding
import WavecrestFetching
import WavecrestService
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// Opens a command's operands as audio. A URL or a pipe is first copied to a temporary file.
struct OperandReader: Sendable {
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

    /// Runs a plan on one operand for each of its view's inputs.
    func render(_ plan: Plan, of operands: [Operand]) async throws -> Output {
        defer { progress.finishInput() }
        var files: [FileDescriptor] = []
        for operand in operands {
            files.append(try await naming([operand]) { try await open(operand) })
        }
        return try await naming(operands) {
            if let drawn = try await plan.outputOfPrecomputed(files[0]) {
                guard operands[0].tracks == .default else {
                    throw operands[0].input.precomputedTrackError
                }
                return drawn
            }
            let inputs = zip(operands, files).map { ($0.input, audio(in: $1, of: $0)) }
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

    private func audio(in file: FileDescriptor, of operand: Operand) -> FileAudio {
        FileAudio(file, tracks: operand.tracks, workers: workers, progress: progress.observer)
    }

    func open(_ operand: Operand) async throws -> FileDescriptor {
        if operand.isURL { return try await download(operand.text) }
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
            return status.isRegularFile ? file : try spool(file)
        }
    }

    /// Copies a pipe to a temporary file, because decoders need to seek.
    private func spool(_ pipe: FileDescriptor) throws -> FileDescriptor {
        let file = try temporaryFile()
        var size = 0
        while case let block = try pipe.read(upTo: 1 << 18), !block.isEmpty {
            size += block.count
            guard size <= configuration.maxUpload else {
                throw Failure.unreadable(
                    "The input is longer than \(configuration.maxUpload) bytes. Raise WAVECREST_MAX_UPLOAD."
                )
            }
            try file.write(block)
        }
        return file
    }

    private func download(_ url: String) async throws -> FileDescriptor {
        let file = try temporaryFile()
        let fetcher = Fetcher(
            policy: .unrestricted, userAgent: configuration.userAgent,
            maxBytes: configuration.maxUpload)
        _ = try await fetcher.fetch(
            url,
            progress: { [progress] received, total in
                progress.show("fetching", total.map { Double(received) / Double(max($0, 1)) } ?? 0)
            },
            into: { try file.write($0) })
        return file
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
