import Synchronization
import WavecrestAdmission

/// Synthesises and decodes the demo when it is first asked for, and keeps it in memory.
final class DemoCache: Sendable {
    private let storage: Storage
    private let jobs: JobRunner
    private let made = Mutex<ResolvedAudio?>(nil)
    private let making = SharedWork<String, ResolvedAudio>()

    init(_ storage: Storage, jobs: JobRunner) {
        self.storage = storage
        self.jobs = jobs
    }

    func audio() async throws -> ResolvedAudio {
        if let known = made.withLock({ $0 }) { return known }
        return try await making.value(for: DemoAudio.id) { [self] report in
            let file = try await storage.onDisk { _ in try DemoAudio.file() }
            // It is made once and for everyone, so it is not a guest's work.
            let record = try await Demand.$isForGuest.withValue(false) {
                try await jobs.summarize(file, as: nil, report: report)
            }
            var audio = ResolvedAudio(record)
            audio.openSource = .init(file: file, slot: nil)
            made.withLock { [audio] in $0 = audio }
            return audio
        }
    }
}
