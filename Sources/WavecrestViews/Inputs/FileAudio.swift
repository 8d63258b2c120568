import Synchronization
import WavecrestDecoding
import WavecrestOptions
import WavecrestSystem
import WavecrestText

/// Audio in an open file, as in a command. Nothing is stored; the summary is made at most once.
package final class FileAudio: Audio {
    let source: JobInput
    let workers: WorkerPool
    let progress: (@Sendable (JobProgress) -> Void)?
    /// Has decoded the start of the file while it was being written.
    private let early: EarlyDecoder?
    private let shared: SharedDecode?
    private let summarized = Mutex<SummarizedAudio?>(nil)

    package let grain = 1

    /// If `plan` will need the samples besides the summary, one decode gives both.
    package init(
        _ file: FileDescriptor, tracks: TrackSelection = .default, workers: WorkerPool,
        early: EarlyDecoder? = nil, plan: Plan? = nil,
        progress: (@Sendable (JobProgress) -> Void)? = nil
    ) {
        source = JobInput(file: file, tracks: tracks)
        self.workers = workers
        self.early = early
        if let plan, plan.sampleNeed != .unlikely {
            shared = SharedDecode { info in
                let job = await plan.firstJob(on: info)
                if job != nil { early?.cancel() }
                return job
            }
        } else {
            shared = nil
        }
        self.progress = progress
    }

    package var knownInfo: AudioInfo? { summarized.withLock { $0?.info } }

    package func summary() async throws -> SummarizedAudio {
        if let known = summarized.withLock({ $0 }) { return known }
        let made = try await decode()
        summarized.withLock { $0 = made }
        return made
    }

    private func decode() async throws -> SummarizedAudio {
        if let made = try await shared?.summarize(source, workers: workers, progress: progress) {
            return made
        }
        if let finished = try await early?.finish(progress: progress) { return finished }
        return try await run(SummaryJob())
    }

    package func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        if let output = shared?.takeOutput(of: job) { return output }
        return try await workers.run(
            job, on: source.file, tracks: source.tracks, progress: progress)
    }

    package func remembered<Work: Job>(_ job: Work) async throws -> Work.Output {
        try await run(job)
    }

    package func picture(at path: String) async throws -> Cover? {
        let file: FileDescriptor
        do {
            file = try .open(path)
        } catch {
            throw OptionError(
                "cover",
                "\(option: "cover") must be the path of a picture. \(quoted(path)): \(error).")
        }
        return try await workers.run(CoverJob.pictureFile, on: file).cover
    }
}
