import Synchronization
import WavecrestAdmission
import WavecrestSystem

/// Runs jobs in confined worker processes, a few at a time.
///
/// A worker that crashes, hangs or sends a malformed result fails its own job, and is replaced.
package final class WorkerPool: Sendable {
    package struct Load: Equatable, Sendable {
        package let running: Int
        package let queued: Int
        /// Processes, busy or idle.
        package let workers: Int
        /// Since the pool was made.
        package let crashes: Int
    }

    /// Where the steps of `EarlyDecoder` wait before they ask for a place.
    let earlySteps: Admission
    private let limits: DecodeLimits
    private let threads: Int
    private let ffmpeg: FFmpegProgram
    private let usesFFmpegLibraries: Bool
    private let admission: Admission
    private let workers: WorkerProcesses
    /// The threads that wait for workers' messages.
    private let waiting: BlockingPool
    private let crashes = Atomic(0)

    /// - Parameters:
    ///   - executable: A program whose `main` calls `Worker.runIfAsked`.
    ///   - workers: How many jobs run at once, besides one short one.
    ///   - queue: How many long jobs may wait, and how many short ones.
    ///   - admission: Replaces `queue`, for a pool that shares the machine with other work.
    ///   - ffmpeg: The program's path. Nil does without it.
    ///   - usesFFmpegLibraries: Whether workers may load libavformat and libavcodec.
    ///   - stallTimeout: How long a worker may show no progress before it counts as stuck.
    ///   - idleTime: How long a spare worker is kept.
    package init(
        executable: String, workers: Int, queue: Int, admission: Admission? = nil,
        limits: DecodeLimits = DecodeLimits(),
        ffmpeg: String? = ChildProcess.path(of: "ffmpeg"), usesFFmpegLibraries: Bool = true,
        stallTimeout: Duration = .seconds(60), idleTime: Duration = .seconds(2)
    ) {
        self.limits = limits
        earlySteps = Admission(AdmissionLimits(cores: workers - 1, queue: 1024))
        self.ffmpeg = FFmpegProgram(path: ffmpeg, launcher: executable)
        self.usesFFmpegLibraries = usesFFmpegLibraries
        self.workers = WorkerProcesses(
            .init(
                executable: executable, ffmpeg: self.ffmpeg, stallTimeout: stallTimeout,
                usesFFmpegLibraries: usesFFmpegLibraries),
            idleTime: idleTime)
        threads = min(max(workers, 2), SystemThread.usableProcessors)
        self.admission = admission ?? Admission(AdmissionLimits(cores: workers, queue: queue))
        waiting = BlockingPool(width: max(workers, 1) + 2)
    }

    package var load: Load {
        let load = admission.load(of: .decoding)
        return Load(
            running: load.running, queued: load.queued, workers: workers.ids.count,
            crashes: crashes.load(ordering: .relaxed))
    }

    /// The workers' process ids.
    package var processes: [Int32] { workers.ids }
    /// The ids of the workers that have a job.
    package var busyProcesses: [Int32] { workers.busyIDs }

    /// Starts a worker, so that the first job need not wait for one.
    package func warm() {
        if let worker = try? workers.take().worker { workers.release(worker, isReusable: true) }
    }

    /// Fails the jobs that run or wait, and ends every worker.
    package func shutdown() async {
        admission.close()
        await waiting.run { [workers] in workers.stopAll() }
    }

    /// Runs a job that has one input.
    package func run<Work: Job>(
        _ job: Work, on file: FileDescriptor, tracks: TrackSelection = .default,
        progress: (@Sendable (JobProgress) -> Void)? = nil
    ) async throws -> Work.Output {
        try await run(job, on: [.audio: JobInput(file: file, tracks: tracks)], progress: progress)
    }

    /// Throws `DecodeError`, or `CancellationError` once the task is cancelled, which ends the job.
    ///
    /// `progress` is called on another thread, and holds the job up until it returns.
    package func run<Work: Job>(
        _ job: Work, on inputs: JobInputs, progress: (@Sendable (JobProgress) -> Void)? = nil
    ) async throws -> Work.Output {
        try await run(job, on: inputs, size: nil, progress: progress)
    }

    /// With `size`, the job sees only that many bytes of its one input.
    func run<Work: Job>(
        _ job: Work, on inputs: JobInputs, size: Int?,
        progress: (@Sendable (JobProgress) -> Void)? = nil
    ) async throws -> Work.Output {
        var (request, files) = try request(for: job, on: inputs)
        if let size { request.inputs[0].size = size }
        var cost = job.cost(ofBytes: request.inputs.reduce(0) { $0 + $1.size })
        while true {
            let place = try await enter(Demand(.decoding, cost))
            defer { place.leave() }
            request.limits = place.isExpress && !job.isBrief ? limits.forShortJobs : limits
            let running = RunningJob(request, files: files, workers: workers)
            do {
                return try await withTaskCancellationHandler {
                    try await waiting.run { try running.run(job, progress: progress) }
                } onCancel: {
                    running.cancel()
                }
            } catch let error as DecodeError {
                if error.kind == .decoderCrashed { crashes.add(1, ordering: .relaxed) }
                // A small file that turns out to be long waits again, as a long job.
                guard error.kind == .tooLong, request.limits != limits else { throw error }
                cost = cost + .leastOfLongJob
            }
        }
    }

    /// A job of a live stream, which the caller runs on a thread of its own and without a place.
    func prepareLive(_ job: some Job, on input: JobInput) throws(DecodeError) -> RunningJob {
        let (request, files) = try request(for: job, on: [.audio: input])
        return RunningJob(request, files: files, workers: workers)
    }

    private func request(for job: some Job, on inputs: JobInputs) throws(DecodeError)
        -> (JobRequest, [FileDescriptor])
    {
        var (request, files) = try JobRequest.make(job, on: inputs)
        request.limits = limits
        request.threads = threads
        request.hasFFmpegProgram = ffmpeg.isInstalled
        request.usesFFmpegLibraries = usesFFmpegLibraries
        return (request, files)
    }

    private func enter(_ demand: Demand) async throws -> Place {
        do {
            return try await admission.enter(demand)
        } catch AdmissionError.busy {
            throw DecodeError.queueFull
        } catch AdmissionError.stopping {
            throw DecodeError.shuttingDown
        }
    }
}
