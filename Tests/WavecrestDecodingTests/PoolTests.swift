import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport
import WavecrestWaveform

@testable import WavecrestDecoding

struct PoolTests {
    private let tone = wavFile(sine())
    /// Small, but an hour long.
    private let hour = wavFile(sine(0.1, seconds: 3600, sampleRate: 1), sampleRate: 1)

    /// A pool of one worker, which is stopped in the middle of a job.
    private func heldPool(queue: Int = 4, stallTimeout: Duration = .seconds(600)) async throws -> (
        pool: WorkerPool, worker: Int32, job: Task<SummarizedAudio, any Error>
    ) {
        let pool = WorkerPool(
            executable: workerProgram, workers: 1, queue: queue, stallTimeout: stallTimeout)
        pool.warm()
        let worker = try #require(pool.processes.first)
        kill(worker, SIGSTOP)
        let job = Task { try await summarize(tone, in: pool) }
        try await waitUntil { pool.busyProcesses == [worker] || pool.load.crashes > 0 }
        return (pool, worker, job)
    }

    @Test func aCrashCostsOneJobAndTheWorkerIsReplaced() async throws {
        let (pool, worker, job) = try await heldPool()
        let other = Task { try await summarize(hour, in: pool) }
        try await waitUntil { pool.load.queued == 1 }
        for signal in [SIGKILL, SIGCONT] { kill(worker, signal) }
        await #expect(throws: DecodeError.crashed) { try await job.value }
        #expect(try await other.value.info.frames == 3600)
        #expect(pool.load.crashes == 1)
        #expect(!pool.processes.contains(worker))
    }

    @Test func aHangEndsWithTheWorker() async throws {
        let (pool, worker, job) = try await heldPool(stallTimeout: .milliseconds(200))
        await #expect(throws: DecodeError.hung) { try await job.value }
        #expect(pool.processes == [])
        #expect(processFile(worker, "status") == "")
    }

    @Test func aWorkerThatDiedWhileIdleCostsNothing() async throws {
        let pool = WorkerPool(executable: workerProgram, workers: 1, queue: 1)
        _ = try await summarize(tone, in: pool)
        let worker = try #require(pool.processes.first)
        kill(worker, SIGKILL)
        try await waitUntil { processFile(worker, "status").contains("zombie") }
        #expect(try await summarize(tone, in: pool).info.frames == 8000)
        #expect(pool.load.crashes == 0)
    }

    @Test func shortFilesPassLongOnesAndAFullQueueRefuses() async throws {
        let (pool, worker, job) = try await heldPool(queue: 1)
        let waiting = Task { try await summarize(hour, in: pool) }
        try await waitUntil { pool.load.queued == 1 }
        #expect(try await refusal(of: hour, in: pool) == .queueFull)
        #expect(try await summarize(tone, in: pool).info.frames == 8000)
        #expect(pool.load.queued == 1)

        kill(worker, SIGCONT)
        #expect(try await job.value.info.frames == 8000)
        #expect(try await waiting.value.info.frames == 3600)
    }

    @Test func cancellingEndsAJobThatWaitsOrRuns() async throws {
        let (pool, worker, job) = try await heldPool()
        let waiting = Task { try await summarize(hour, in: pool) }
        try await waitUntil { pool.load.queued == 1 }
        for task in [waiting, job] {
            task.cancel()
            await #expect(throws: CancellationError.self) { try await task.value }
        }
        #expect(pool.load.running == 0)
        #expect(pool.load.queued == 0)
        #expect(pool.load.crashes == 0)
        #expect(processFile(worker, "status") == "")
        #expect(try await summarize(tone, in: pool).info.frames == 8000)
    }

    @Test func shuttingDownLeavesNoProcess() async throws {
        let (pool, worker, job) = try await heldPool()
        await pool.shutdown()
        #expect(processFile(worker, "status") == "")
        await #expect(throws: DecodeError.shuttingDown) { try await job.value }
        #expect(try await refusal(of: tone, in: pool) == .shuttingDown)
    }

    @Test func spareWorkersRetire() async throws {
        let (pool, worker, job) = try await heldPool()
        _ = try await summarize(tone, in: pool)
        #expect(pool.load.workers == 2)
        kill(worker, SIGCONT)
        _ = try await job.value
        try await waitUntil { pool.load.workers == 1 }
    }

    @Test func aRunnerInThisProcessGivesWhatAWorkerGives() async throws {
        for file in try await encode(shortWAV, as: ["a.mp3", "a.m4a"]) {
            let here = try await background.run {
                try InProcessRunner().run(SummaryJob(), on: .inMemory(file)).bytes
            }
            #expect(try await summarize(file).bytes == here)
        }
    }

    @Test func aMissingProgramIsAClearError() async throws {
        let pool = WorkerPool(executable: "/nowhere", workers: 1, queue: 1)
        #expect(try await refusal(of: tone, in: pool) == .cannotStart(.notFound))
    }

    @Test func aWorkerThatTalksNonsenseIsDropped() async throws {
        let directory = try TemporaryDirectory()
        #expect(symlink(workerProgram, "\(directory.path)/liar") == 0)
        let pool = WorkerPool(executable: "\(directory.path)/liar", workers: 1, queue: 1)
        #expect(try await refusal(of: tone, in: pool) == .crashed)
        #expect(pool.processes == [])
        withExtendedLifetime(directory) {}
    }

    @Test func resultsAreHeldAgainstWhatWasAsked() async throws {
        let audio = try await summarize(tone)
        let job = MeasureJob(buckets: Buckets(0..<8000, count: 10), info: audio.info)
        #expect(job.output(from: audio.summary.levels(count: 10).bytes) != nil)
        #expect(job.output(from: audio.summary.levels(count: 9).bytes) == nil)

        var info = audio.info
        info.frames += 1
        let mismatched = SummarizedAudio(info: info, summary: audio.summary)
        #expect(SummaryJob().output(from: mismatched.bytes) == nil)
        for progress in [JobProgress(fraction: .nan), JobProgress(fraction: 0, amplitudes: [.nan])]
        {
            #expect(throws: MalformedBytes()) { try WorkerMessage(tag: 0, payload: progress.bytes) }
        }
        let forged = DecodeError(.undecodable, "one\r\ntwo")
        #expect(throws: MalformedBytes()) { try WorkerMessage(tag: 2, payload: forged.bytes) }
    }
}
