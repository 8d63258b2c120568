import Dispatch
import Synchronization
import WavecrestSystem

/// Decodes a live stream in a worker of its own, and keeps its latest levels.
///
/// One thread calls `feed`, `interrupt` and `startOver`, which block. The process must ignore
/// `SIGPIPE`. The caller limits how many of these there are: they take no turn among the pool's jobs.
package final class LiveDecoder: Sendable {
    /// One `LiveJob`, and the pipe to it.
    private final class Run: Sendable {
        let pipe: FileDescriptor
        let ended = DispatchSemaphore(value: 0)

        init(_ pipe: FileDescriptor) { self.pipe = pipe }
    }

    private struct State {
        var history: LiveHistory
        /// The first bytes, while their format is not known.
        var head: [UInt8] = []
        var sniffedBytes = 0
        var run: Run?
        /// Set while a job runs. It holds the pipe's other end, so that writes fail once it is gone.
        var job: RunningJob?
        var hasSound = false
        var failure: (any Error)?
    }

    private static let shortestHead = 4096
    /// A tag with a cover may come before the sound.
    private static let longestHead = 16 << 20

    private let workers: WorkerPool
    private let tracks: TrackSelection
    private let historySeconds: Double
    private let observer: @Sendable () -> Void
    private let state: Mutex<State>

    /// `observer` is called on another thread whenever `known` has changed.
    package init(
        workers: WorkerPool, tracks: TrackSelection, historySeconds: Double,
        observer: @escaping @Sendable () -> Void
    ) {
        self.workers = workers
        self.tracks = tracks
        self.historySeconds = historySeconds
        self.observer = observer
        state = Mutex(State(history: LiveHistory(seconds: historySeconds)))
    }

    package var known: KnownAudio? { state.withLock { $0.history.known } }

    /// Takes the next bytes. Throws if they are not audio, or cannot be decoded as they come.
    package func feed(_ bytes: UnsafeRawBufferPointer) throws {
        if let run = state.withLock({ $0.run }) {
            if (try? run.pipe.write(bytes)) != nil { return }
            // The decoder has given up. These bytes may start something that a new one can read.
            try endRun()
        }
        let head: [UInt8]? = state.withLock { state in
            state.head += bytes
            // Text, such as a station's list of links, may never grow longer.
            let isText = state.sniffedBytes == 0 && state.head.count >= 16 && state.head.isText
            guard isText || state.head.count >= max(Self.shortestHead, state.sniffedBytes * 3 / 2)
            else { return nil }
            state.sniffedBytes = state.head.count
            return state.head
        }
        if let head { try begin(with: head) }
    }

    /// Ends the stream. The next bytes start another, after a hole of this many seconds.
    package func interrupt(seconds: Double) throws {
        try endRun()
        state.withLock { $0.history.skip(seconds: seconds) }
    }

    /// Ends the stream, and forgets its levels.
    package func startOver() throws {
        try endRun()
        state.withLock { $0.history = LiveHistory(seconds: historySeconds) }
        observer()
    }

    /// Ends the worker. Any thread may call it, and the other calls then throw.
    package func cancel() {
        state.withLock { state in
            state.failure = CancellationError()
            return state.job
        }?.cancel()
    }

    private func begin(with head: [UInt8]) throws {
        let sniffing = try start(SniffJob(), on: .inMemory(head))
        defer { state.withLock { if $0.job === sniffing { $0.job = nil } } }
        guard let job = try sniffing.run(SniffJob(), progress: nil).value, job.offset < head.count
        else {
            if head.count > Self.longestHead { throw DecodeError.noFrames }
            return
        }
        let run = try launch(job)
        state.withLock { state in
            state.run = run
            state.head = []
            state.sniffedBytes = 0
        }
        if (try? head[job.offset...].withUnsafeBytes { try run.pipe.write($0) }) == nil {
            try endRun()
        }
    }

    private func launch(_ job: LiveJob) throws -> Run {
        let (reading, writing) = try FileDescriptor.pipe()
        let run = Run(writing)
        _ = try start(job, on: reading)
        DispatchQueue(label: "wavecrest.live").async { [self, ended = run.ended] in
            let result = Result {
                try state.withLock { $0.job }?.run(job) { $0.live.map(self.add) }
            }
            state.withLock { state in
                state.job = nil
                // One bad stream among good ones, such as an advertisement, leaves only a hole.
                if case .failure(let error) = result, !state.hasSound {
                    state.failure = state.failure ?? error
                }
            }
            ended.signal()
        }
        return run
    }

    private func start(_ job: some Job, on file: FileDescriptor) throws -> RunningJob {
        let running = try workers.prepareLive(job, on: JobInput(file: file, tracks: tracks))
        try state.withLock { state in
            if let failure = state.failure { throw failure }
            state.job = running
        }
        return running
    }

    private func add(_ part: LivePart) {
        state.withLock { state in
            state.history.append(part)
            state.hasSound = true
        }
        observer()
    }

    /// Closes the pipe, and waits for the last levels.
    private func endRun() throws {
        let ended = state.withLock { state in
            state.head = []
            state.sniffedBytes = 0
            return state.run.take()?.ended
        }
        ended?.wait()
        if let failure = state.withLock({ $0.failure }) { throw failure }
    }
}
