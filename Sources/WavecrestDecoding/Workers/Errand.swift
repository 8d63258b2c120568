import Synchronization
import WavecrestSystem

/// One job's time with a worker, which another thread can cut short.
final class Errand: Sendable {
    private let crew: Crew
    private let assignment: Assignment
    private let file: FileDescriptor
    private let state = Mutex<(worker: WorkerProcess?, isCancelled: Bool)>((nil, false))

    init(crew: Crew, assignment: Assignment, file: FileDescriptor) {
        (self.crew, self.assignment, self.file) = (crew, assignment, file)
    }

    /// A decoder in C cannot be interrupted, so the worker goes.
    func cancel() {
        state.withLock {
            $0.isCancelled = true
            $0.worker?.kill()
        }
    }

    /// Blocks until the job ends.
    func run<Work: Job>(_ job: Work, progress: ((JobProgress) -> Void)?) throws -> Work.Output {
        let worker = try assign()
        state.withLock { $0.worker = worker }
        if state.withLock({ $0.isCancelled }) { worker.kill() }

        var isFit = false
        var fraction = 0.0
        let result = Result { () throws -> Work.Output in
            let outcome = try worker.outcome(on: file, within: assignment.limits.workingTime) {
                fraction = max(fraction, $0.fraction)
                progress?(JobProgress(fraction: fraction, amplitudes: $0.amplitudes))
            }
            if case .failure = outcome { isFit = true }
            guard let output = job.output(from: try outcome.get()) else {
                throw DecodeError.crashed
            }
            isFit = true
            return output
        }
        let isCancelled = state.withLock {
            $0.worker = nil
            return $0.isCancelled
        }
        crew.release(worker, isFit: isFit && !isCancelled)
        if isCancelled { throw CancellationError() }
        if !isFit, crew.isDismissed { throw DecodeError.shuttingDown }
        return try result.get()
    }

    /// A worker that died while it was idle is no fault of this file.
    private func assign() throws(DecodeError) -> WorkerProcess {
        while true {
            let (worker, isNew) = try crew.take()
            if worker.give(assignment, file: file) { return worker }
            crew.release(worker, isFit: false)
            if isNew { throw .crashed }
        }
    }
}
