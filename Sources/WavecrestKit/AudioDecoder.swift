import WavecrestDecoding
import WavecrestSystem
import WavecrestWaveform

/// Where audio is decoded, and how much of it is accepted. Share one between many files.
///
/// By default, decoding is **not confined**: the decoding libraries run in your process, with its
/// rights, and a file that crashes one crashes your program. For files from strangers, name the
/// `wavecrest` program, and each file is decoded by a worker process that may not open files or
/// sockets, as in the server:
///
///     let decoder = try AudioDecoder(confinedIn: "/usr/bin/wavecrest", maxDuration: 3600)
///     let audio = try AudioFile("upload.m4a", decoder: decoder)
public final class AudioDecoder: Sendable {
    private enum Runner {
        case inProcess(InProcessRunner, BlockingPool)
        case confined(WorkerPool)
    }

    /// Decodes in this process, with no confinement, up to 48 hours and 64 channels.
    public static let inProcess = AudioDecoder(program: nil, limits: DecodeLimits())

    private let runner: Runner
    private let limits: DecodeLimits

    /// - Parameters:
    ///   - program: The path of a `wavecrest` program of the same version as this library. With
    ///     nil, decoding runs in this process.
    ///   - maxDuration: The longest audio that is accepted, in seconds.
    ///   - maxChannels: The most channels that are accepted, up to 1024.
    public convenience init(
        confinedIn program: String?, maxDuration: Double = 48 * 3600, maxChannels: Int = 64
    ) throws(WavecrestError) {
        try require("maxDuration", maxDuration, in: 0...Double.infinity)
        try require("maxChannels", maxChannels, in: AudioBounds.channelCounts)
        if let program { _ = try FileDescriptor.openRegularFile(program) }
        self.init(
            program: program,
            limits: DecodeLimits(maxDuration: maxDuration, maxChannels: maxChannels))
    }

    private init(program: String?, limits: DecodeLimits) {
        self.limits = limits
        let jobsAtOnce = SystemThread.usableProcessors
        if let program {
            runner = .confined(
                WorkerPool(executable: program, workers: jobsAtOnce, queue: .max, limits: limits))
        } else {
            runner = .inProcess(InProcessRunner(limits: limits), BlockingPool(width: jobsAtOnce))
        }
    }

    deinit {
        if case .confined(let workers) = runner { Task { await workers.shutdown() } }
    }

    func run<Work: Job>(_ job: Work, on input: JobInput) async throws(WavecrestError) -> Work.Output
    {
        do {
            try Task.checkCancellation()
            switch runner {
            case .inProcess(let runner, let threads):
                return try await threads.run { try runner.run(job, on: [.audio: input]) }
            case .confined(let workers):
                return try await workers.run(job, on: [.audio: input])
            }
        } catch let error as DecodeError where error.kind == .tooLong {
            // The decoder's own message names the server's settings, which do not apply here.
            throw WavecrestError(
                .tooLong,
                "The audio is longer than \(limits.maxDuration) seconds, or has more than "
                    + "\(limits.maxChannels) channels. Raise the AudioDecoder's maxDuration or "
                    + "maxChannels.")
        } catch {
            throw WavecrestError(error)
        }
    }
}
