import WavecrestDecoding
import WavecrestStore
import WavecrestSystem

/// Gives jobs to the workers, and turns away for a while a file that keeps ending them.
struct Decoder: Sendable {
    let workers: WorkerPool
    private let metrics: Metrics
    /// One crash may not be the file's doing: the kernel also ends workers when memory is short.
    private let crashes = RecentFailures<AudioID?>(lifetime: .seconds(600), attempts: 2) {
        ($0 as? DecodeError)?.kind == .decoderCrashed
    }

    init(_ configuration: Configuration, metrics: Metrics) {
        self.metrics = metrics
        workers = WorkerPool(
            executable: configuration.workerExecutable, workers: configuration.workers,
            queue: configuration.queue,
            limits: configuration.decodeLimits)
    }

    func run<Work: Job>(
        _ job: Work, on file: FileDescriptor, of id: AudioID?,
        progress: (@Sendable (JobProgress) -> Void)? = nil
    ) async throws -> Work.Output {
        try await crashes.attempt(id) { try await workers.run(job, on: file, progress: progress) }
    }

    func summarize(_ file: FileDescriptor, as id: AudioID?, report: @escaping Progress.Observer)
        async throws -> Recording
    {
        report(Progress(stage: .decoding, fraction: 0))
        let summarized = try await run(SummaryJob(), on: file, of: id) {
            report(Progress(stage: .decoding, fraction: $0.fraction, amplitudes: $0.amplitudes))
        }
        metrics.decodes.add(1, ordering: .relaxed)
        return Recording(id: id, summarized: summarized, sourceSize: try file.size())
    }
}
