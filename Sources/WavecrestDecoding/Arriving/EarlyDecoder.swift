import Synchronization
import WavecrestAdmission
import WavecrestSystem

/// Decodes a file while it is being written, so that its levels can be shown early and little is
/// left to do at its end.
///
/// It works in *steps*. Each is an ordinary short job on the bytes that are there, so no worker ever
/// waits for bytes. A file that arrives within a moment takes no step at all.
package final class EarlyDecoder: Sendable {
    /// What the writer of the file knows of it beforehand.
    package struct Expectation: Sendable {
        package var bytes: Int?
        package var seconds: Double?
        /// Writes a later range of the file ahead of its turn.
        package var fetchAhead: (@Sendable (Range<Int>) async throws -> Void)?

        package init(
            bytes: Int? = nil, seconds: Double? = nil,
            fetchAhead: (@Sendable (Range<Int>) async throws -> Void)? = nil
        ) {
            self.bytes = bytes
            self.seconds = seconds
            self.fetchAhead = fetchAhead
        }
    }

    private struct State {
        var arrived = 0
        var expected = Expectation()
        var measured = EarlyCells()
        var known: KnownAudio?
        var loop: Task<Void, Never>?
        /// Whether the step that runs now is worth waiting for when the file ends.
        var isAddingCells = false
        var hasEnded = false
        var refusal: DecodeError?
    }

    private static let firstPause = Duration.milliseconds(30)
    /// The index of a day of AAC takes 16 MB.
    private static let largestIndex = 32 << 20

    /// One summary is joined at a time, since each may take 64 MB.
    private static let joining = BlockingPool(width: 1)

    private let input: JobInput
    private let workers: WorkerPool
    private let scratch: @Sendable () throws -> FileDescriptor
    private let observer: @Sendable (KnownAudio) -> Void
    /// A step needs at least this many new bytes.
    private let leastNewBytes: Int
    private let state = Mutex(State())
    private let hasIndex = Atomic(false)

    /// `scratch` makes a nameless temporary file. `observer` is called after each step. Without one,
    /// steps are rarer, so that many slow uploads cost little.
    package init(
        _ input: JobInput, workers: WorkerPool,
        scratch: @escaping @Sendable () throws -> FileDescriptor,
        observer: (@Sendable (KnownAudio) -> Void)? = nil
    ) {
        self.input = input
        self.workers = workers
        self.scratch = scratch
        self.observer = observer ?? { _ in }
        leastNewBytes = observer == nil ? Sniffer.reach : 8192
    }

    /// What the steps have measured so far.
    package var known: KnownAudio? { state.withLock { $0.known } }

    package func expect(_ expected: Expectation) { state.withLock { $0.expected = expected } }

    /// Call it after each write, with the number of bytes so far. Throws once the file is bound to
    /// be refused, such as one that is not audio.
    package func note(arrived: Int) throws(DecodeError) {
        try state.withLock { state throws(DecodeError) in
            if let refusal = state.refusal { throw refusal }
            state.arrived = arrived
            guard state.loop == nil, !state.hasEnded, arrived >= leastNewBytes else { return }
            state.loop = Task { try? await self.run() }
        }
    }

    /// Ends the work. Whoever made the decoder must call this or `finish`.
    package func cancel() {
        state.withLock { state in
            state.hasEnded = true
            state.expected = Expectation()
            return state.loop
        }?.cancel()
    }

    /// Call it once the file is whole. Returns what `SummaryJob` would. Nil if the steps are of no
    /// use for that, and the caller has to run that job after all.
    package func finish(progress: (@Sendable (JobProgress) -> Void)? = nil) async throws
        -> SummarizedAudio?
    {
        let (loop, isAddingCells) = state.withLock { state in
            state.hasEnded = true
            return (state.loop, state.isAddingCells)
        }
        if isAddingCells { await loop?.value }
        cancel()
        let measured = state.withLock { $0.measured }
        guard let job = measured.remainderJob(size: try input.file.size()) else { return nil }
        // If this fails, so will `SummaryJob`, whose error is the one to show.
        let remainder = try? await workers.run(job, on: [.audio: input], progress: progress)
        return await Self.joining.run {
            remainder?.value.flatMap { measured.cells?.joined(with: $0) }
        }
    }

    private func run() async throws {
        let start = ContinuousClock.now
        var pause = Self.firstPause
        var tried = 0
        while true {
            try await Task.sleep(for: pause)
            let began = ContinuousClock.now
            // Each step surveys the whole prefix, so steps grow rarer as the prefix grows.
            pause = min(max((began - start) / 16, Self.firstPause), .seconds(1))
            guard let job = nextJob(ifBeyond: tried) else { continue }
            tried = job.arrived + max(leastNewBytes, job.arrived / 256)
            if try await step(job) {
                (pause, tried) = (.zero, 0)
            } else if !job.isBrief {
                pause = max(pause, (.now - began) * 3)
            } else if state.withLock({ $0.measured.end }) > job.start {
                // The tail after these cells is decoded next, even if no more bytes come.
                tried = 0
            }
            let hasEnded = state.withLock { state in
                state.isAddingCells = false
                return state.hasEnded
            }
            if hasEnded { return }
        }
    }

    private func nextJob(ifBeyond bytes: Int) -> PrefixJob? {
        state.withLock { state in
            guard state.arrived >= bytes, !state.hasEnded else { return nil }
            var job = state.measured.nextJob(arrived: state.arrived)
            job.expectedBytes = state.expected.bytes ?? 0
            job.expectedSeconds = state.expected.seconds ?? 0
            state.isAddingCells = state.measured.cells != nil
            return job
        }
    }

    /// Says whether another step could follow at once. An error ends the early decode.
    private func step(_ job: PrefixJob) async throws -> Bool {
        let outcome: PrefixOutcome
        do {
            // Only a few steps at a time enter the queue that all other jobs wait in.
            let turn = try await workers.earlySteps.enter(Demand(.decoding, job.cost(ofBytes: 0)))
            defer { turn.leave() }
            outcome = try await workers.run(job, on: [.audio: input], size: visibleSize(job))
        } catch is AdmissionError {
            return false
        } catch let error as DecodeError {
            if error.kind == .overloaded { return false }
            if error.kind == .unsupportedFormat || error.kind == .tooLong {
                state.withLock { $0.refusal = error }
            }
            throw error
        }
        switch outcome {
        case .nothingYet: return false
        case .needsIndex(let offset): return await fetchIndex(at: offset)
        case .step(let step):
            var measured = state.withLock { $0.measured }
            let known = measured.add(step, arrived: job.arrived, scratch: scratch)
            let isMore = state.withLock { state in
                state.measured = measured
                // Whole cells may end before the tail of the last step did.
                guard let known, known.info.frames >= state.known?.info.frames ?? 0 else {
                    return false
                }
                state.known = known
                return true
            }
            if let known, isMore { observer(known) }
            return step.hasMore
        }
    }

    /// How much of the file a step is shown: what has arrived, or all if its end was fetched ahead.
    private func visibleSize(_ job: PrefixJob) -> Int {
        hasIndex.load(ordering: .relaxed) ? job.expectedBytes : job.arrived
    }

    /// It is tried only once.
    private func fetchIndex(at offset: Int) async -> Bool {
        let (size, fetch) = state.withLock {
            ($0.expected.bytes ?? 0, $0.expected.fetchAhead.take())
        }
        guard let fetch, offset < size, size - offset <= Self.largestIndex,
            (try? await fetch(offset..<size)) != nil
        else { return false }
        hasIndex.store(true, ordering: .relaxed)
        return true
    }
}
