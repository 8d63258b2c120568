import Glibc
import WavecrestDecoding
import WavecrestFetching
import WavecrestService
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// Turns a command's operands into audio.
struct Reader: Sendable {
    let configuration: Configuration
    private let progress: ProgressBar
    private let workers: WorkerPool
    private let temporaryDirectory: String
    private let copying = BlockingPool(width: 1)

    init(_ configuration: Configuration, environment: Environment, inputs: Int) {
        self.configuration = configuration
        temporaryDirectory = environment["TMPDIR"].flatMap { $0.isEmpty ? nil : $0 } ?? "/tmp"
        progress = ProgressBar(inputs: inputs)
        workers = WorkerPool(
            executable: configuration.workerExecutable, workers: configuration.workers,
            queue: .max / 2, limits: configuration.decodeLimits)
    }

    /// An operand as it may be shown: a URL has no credentials and no query.
    static func name(of operand: String) -> String {
        isURL(operand) ? (try? AudioURL(operand))?.redacted ?? "URL" : operand
    }

    /// With `naming`, an error says which input it is about.
    func read<Value>(
        _ operand: String, naming: Bool = false,
        _ work: (FileDescriptor, FileAudio) async throws -> Value
    ) async throws -> Value {
        defer { progress.finishInput() }
        do {
            let file = try await open(operand)
            return try await work(
                file, FileAudio(file, workers: workers, progress: progress.observer))
        } catch let error
            where naming && !(error is FetchError) && Failure(error).status == .unreadable
        {
            throw Failure.unreadable(
                "\(Terminal.harmless(Self.name(of: operand))): \(Failure(error).message)")
        }
    }

    private static func isURL(_ operand: String) -> Bool {
        operand.drop(while: \.isLetter).hasPrefix("://")
    }

    private func open(_ operand: String) async throws -> FileDescriptor {
        if Self.isURL(operand) { return try await download(operand) }
        if operand == "-" && Terminal.givesInput {
            throw Failure.usage("Standard input is a terminal. Pipe the audio in, or name a file.")
        }
        return try await copying.run {
            let file: FileDescriptor
            do throws(Errno) {
                file = try operand == "-" ? .duplicate(STDIN_FILENO) : .open(operand)
            } catch {
                let hint =
                    operand.contains("\u{FFFD}")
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

    /// Decoders need to seek, which a pipe cannot.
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

    private func temporaryFile() throws -> FileDescriptor {
        do {
            return try .temporary(in: temporaryDirectory)
        } catch {
            throw Failure.unreadable(
                "No temporary file can be made in \(quoted(temporaryDirectory)): \(error). Set TMPDIR."
            )
        }
    }
}
