import Synchronization
import WavecrestAdmission
import WavecrestDecoding
import WavecrestStore
import WavecrestSystem
import WavecrestText

/// Runs jobs in the worker processes. A file that keeps crashing them is refused for ten minutes.
final class JobRunner: Sendable {
    let workers: WorkerPool
    private let metrics: Metrics
    private let log: Log
    private let hasLoggedUnavailableDecoder = Atomic(false)
    /// A file gets two attempts, since one crash may not be its fault: the kernel also kills
    /// workers when memory is short.
    private let crashes = RecentFailures<[AudioID?]>(lifetime: .seconds(600), attempts: 2) {
        ($0 as? DecodeError)?.kind == .decoderCrashed
    }

    init(_ configuration: Configuration, admission: Admission, metrics: Metrics, log: Log) {
        self.metrics = metrics
        self.log = log
        workers = WorkerPool(configuration, queue: configuration.queue, admission: admission)
    }

    var load: WorkerPool.Load { workers.load }

    func warm() { workers.warm() }
    func shutdown() async { await workers.shutdown() }

    /// `ids` are those of the inputs. A crash is counted against them.
    func run<Work: Job>(
        _ job: Work, on inputs: JobInputs, ids: [AudioID?],
        progress: (@Sendable (JobProgress) -> Void)? = nil
    ) async throws -> Work.Output {
        do {
            return try await crashes.attempt(ids) {
                try await workers.run(job, on: inputs, progress: progress)
            }
        } catch let error as DecodeError where error.kind == .decoderUnavailable {
            // Every file of these formats will fail in the same way, so one line is enough.
            if !hasLoggedUnavailableDecoder.exchange(true, ordering: .relaxed) {
                log.write(.error, "A decoder cannot start", [("reason", .string(error.message))])
            }
            throw error
        }
    }

    /// Runs a job on a file that has no id, so that no crash is counted against it.
    func runOnce<Work: Job>(_ job: Work, on file: FileDescriptor) async throws -> Work.Output {
        try await workers.run(job, on: file)
    }

    /// Decodes a whole file, or with `early` only what that has left. With `shared`, the same
    /// decode may also run the job of the request's view.
    func summarize(
        _ file: FileDescriptor, tracks: TrackSelection = .default, as id: AudioID?,
        early: EarlyDecoder? = nil, shared: SharedDecode? = nil, report: @escaping Progress.Observer
    ) async throws -> AudioRecord {
        let known = early?.known
        report(Progress(stage: .decoding, fraction: 0, known: known))
        @Sendable func progress(_ job: JobProgress) {
            report(
                Progress(
                    stage: .decoding, fraction: job.fraction, amplitudes: job.amplitudes,
                    known: known))
        }
        let input = JobInput(file: file, tracks: tracks)
        func decode() async throws -> SummarizedAudio {
            if let shared {
                let made = try await crashes.attempt([id]) {
                    try await shared.summarize(input, workers: workers, progress: progress)
                }
                if let made { return made }
            }
            if let finished = try await early?.finish(progress: progress) { return finished }
            return try await run(SummaryJob(), on: [.audio: input], ids: [id], progress: progress)
        }
        let summarized = try await decode()
        metrics.decodes.add(1, ordering: .relaxed)
        return AudioRecord(
            id: id, summarized: summarized, sourceSize: try file.size(), revision: decoderRevision)
    }
}

extension WorkerPool {
    /// Workers as the settings describe them. `queue` is how many jobs may wait.
    package convenience init(
        _ configuration: Configuration, queue: Int, admission: Admission? = nil
    ) {
        self.init(
            executable: configuration.workerExecutable, workers: configuration.workers,
            queue: queue, admission: admission, limits: configuration.decodeLimits,
            ffmpeg: configuration.ffmpeg ?? ChildProcess.path(of: "ffmpeg"),
            usesFFmpegLibraries: configuration.usesFFmpegLibraries)
    }
}
