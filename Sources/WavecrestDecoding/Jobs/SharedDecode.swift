import Synchronization
import WavecrestAdmission
import WavecrestSystem

/// Lets a new file's summary, and the job that a view is about to ask for, share one decode.
///
/// The job depends on the audio's length and format, so those are first read from the container. If
/// decoding shows that it was wrong, the view asks for another job, which then runs as usual.
package final class SharedDecode: Sendable {
    private let foresee: @Sendable (AudioInfo) async -> (any Job)?
    private let done = Mutex<(job: any Job, output: [UInt8])?>(nil)

    /// `foresee` gives the job that the view would run on such audio, if any.
    package init(foresee: @escaping @Sendable (AudioInfo) async -> (any Job)?) {
        self.foresee = foresee
    }

    /// Makes the summary and runs the job. Nil, with nothing decoded, if no job can be foreseen.
    package func summarize(
        _ input: JobInput, workers: WorkerPool, progress: (@Sendable (JobProgress) -> Void)?
    ) async throws -> SummarizedAudio? {
        guard let stated = try await workers.run(StatedInfoJob(), on: [.audio: input]).value,
            let job = await foresee(stated)
        else { return nil }
        let both = try await workers.run(
            SummarizingJob(other: job), on: [.audio: input], progress: progress)
        done.withLock { $0 = both.output.isEmpty ? nil : (job, both.output) }
        return both.summarized
    }

    /// The result of `job`, if that is the very job that was run. It is given only once.
    package func takeOutput<Work: Job>(of job: Work) -> Work.Output? {
        done.withLock { ($0?.job as? Work)?.bytes == job.bytes ? $0.take() : nil }
            .flatMap { job.output(from: $0.output) }
    }
}
