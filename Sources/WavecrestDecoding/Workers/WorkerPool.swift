import Synchronization
import WavecrestSystem

/// Runs jobs in confined worker processes, a few at a time.
///
/// A worker that crashes, hangs or talks nonsense fails its own job, and is not used again.
package final class WorkerPool: Sendable {
    package struct Load: Equatable, Sendable {
        package let running: Int
        package let queued: Int
        /// Processes, busy or idle.
        package let workers: Int
        /// Since the pool was made.
        package let crashes: Int
    }

    /// A file up to this size is taken to be short, until it proves to be long.
    private static let shortFileSize = 8 << 20

    private let limits: DecodeLimits
    private let threads: Int
    private let admission: Admission
    private let crew: Crew
    private let conversations: BlockingPool
    private let crashes = Atomic(0)

    /// - Parameters:
    ///   - executable: A program whose `main` calls `Worker.runIfAsked`.
    ///   - workers: How many jobs run at once, besides one short one.
    ///   - queue: How many long jobs may wait, and how many short ones.
    ///   - ffmpeg: The program's path. Nil does without it.
    ///   - patience: How long a worker may show no progress before it counts as stuck.
    ///   - idleTime: How long a spare worker is kept.
    package init(
        executable: String, workers: Int, queue: Int, limits: DecodeLimits = DecodeLimits(),
        ffmpeg: String? = ChildProcess.path(of: "ffmpeg"), patience: Duration = .seconds(60),
        idleTime: Duration = .seconds(2)
    ) {
        self.limits = limits
        threads = min(max(workers, 2), SystemThread.usableProcessors)
        admission = Admission(places: max(workers, 1), queue: queue)
        crew = Crew(
            .init(executable: executable, ffmpeg: ffmpeg, patience: patience), idleTime: idleTime)
        conversations = BlockingPool(width: max(workers, 1) + 2)
    }

    package var load: Load {
        let (running, queued) = admission.load
        return Load(
            running: running, queued: queued, workers: crew.ids.count,
            crashes: crashes.load(ordering: .relaxed))
    }

    /// The workers' process ids.
    package var processes: [Int32] { crew.ids }
    /// Those of the workers that have a job.
    package var busyProcesses: [Int32] { crew.busyIDs }

    /// Starts a worker, so that the first job need not wait for one.
    package func warm() {
        if let worker = try? crew.take().worker { crew.release(worker, isFit: true) }
    }

    /// Fails the jobs that run or wait, and ends every worker.
    package func shutdown() async {
        admission.close()
        await conversations.run { [crew] in crew.dismiss() }
    }

    /// Throws `DecodeError`, or `CancellationError` once the task is cancelled, which ends the job.
    ///
    /// `progress` is called on another thread, and holds the job up until it returns.
    package func run<Work: Job>(
        _ job: Work, on file: FileDescriptor, progress: (@Sendable (JobProgress) -> Void)? = nil
    ) async throws -> Work.Output {
        guard let size = try? file.size() else { throw DecodeError.unreadable }
        var isShort = job.isBrief || size <= Self.shortFileSize
        while true {
            let lane = try await admission.enter(isShort: isShort)
            defer { admission.leave(lane) }
            let limits = lane == .short ? limits.forShortJobs : limits
            let assignment = Assignment(job, fileSize: size, limits: limits, threads: threads)
            let errand = Errand(crew: crew, assignment: assignment, file: file)
            do {
                return try await withTaskCancellationHandler {
                    try await conversations.run { try errand.run(job, progress: progress) }
                } onCancel: {
                    errand.cancel()
                }
            } catch let error as DecodeError {
                if error.kind == .decoderCrashed { crashes.add(1, ordering: .relaxed) }
                guard error.kind == .tooLong, limits != self.limits else { throw error }
                isShort = false
            }
        }
    }
}
