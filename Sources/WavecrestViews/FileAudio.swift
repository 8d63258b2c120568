import Synchronization
import WavecrestDecoding
import WavecrestSystem
import WavecrestText

/// Audio in a file, of which nothing is stored.
package final class FileAudio: Audio {
    private let file: FileDescriptor
    private let workers: WorkerPool
    private let progress: (@Sendable (JobProgress) -> Void)?
    private let summarized = Mutex<SummarizedAudio?>(nil)

    package let identity: [JSON.Member] = []
    package let grain = 1

    package init(
        _ file: FileDescriptor, workers: WorkerPool,
        progress: (@Sendable (JobProgress) -> Void)? = nil
    ) {
        (self.file, self.workers, self.progress) = (file, workers, progress)
    }

    package var knownInfo: AudioInfo? { summarized.withLock { $0?.info } }

    package func summary() async throws -> SummarizedAudio {
        if let known = summarized.withLock({ $0 }) { return known }
        let made = try await run(SummaryJob())
        summarized.withLock { $0 = made }
        return made
    }

    package func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        try await workers.run(job, on: file, progress: progress)
    }

    package func remembered<Work: Job>(_ job: Work) async throws -> Work.Output {
        try await run(job)
    }
}
