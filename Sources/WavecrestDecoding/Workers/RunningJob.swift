import Synchronization
import WavecrestSystem

/// One job on its way through a worker. Another thread can cancel it.
final class RunningJob: Sendable {
    private let workers: WorkerProcesses
    private let request: JobRequest
    private let files: [FileDescriptor]
    private let state = Mutex<(worker: WorkerProcess?, isCancelled: Bool)>((nil, false))

    init(_ request: JobRequest, files: [FileDescriptor], workers: WorkerProcesses) {
        self.request = request
        self.files = files
        self.workers = workers
    }

    /// Kills the worker, since a decoder in C cannot be interrupted.
    func cancel() {
        state.withLock {
            $0.isCancelled = true
            $0.worker?.kill()
        }
    }

    /// Blocks until the job ends.
    func run<Work: Job>(_ job: Work, progress: ((JobProgress) -> Void)?) throws -> Work.Output {
        var fraction = 0.0
        func report(_ reported: JobProgress) {
            fraction = max(fraction, reported.fraction)
            var rising = reported
            rising.fraction = fraction
            progress?(rising)
        }
        // A confined worker cannot load a library, so a job that needs FFmpeg's starts over.
        for withLibav in [false, true] {
            if let output = try run(job, withLibav: withLibav, progress: report) { return output }
        }
        throw DecodeError.crashed
    }

    /// Nil if the job needs a worker with FFmpeg's libraries.
    private func run<Work: Job>(_ job: Work, withLibav: Bool, progress: (JobProgress) -> Void)
        throws
        -> Work.Output?
    {
        let worker = try assign(withLibav: withLibav)
        state.withLock {
            $0.worker = worker
            if $0.isCancelled { worker.kill() }
        }
        var isReusable = false
        let result = Result { () throws -> Work.Output? in
            let timeLimit = Work.self == LiveJob.self ? nil : request.limits.workingTime
            switch try worker.outcome(on: files, within: timeLimit, progress: progress) {
            case .needsLibav:
                isReusable = true
                return nil
            case .failure(let error):
                isReusable = true
                throw error
            case .result(let bytes):
                guard let output = job.output(from: bytes) else { throw DecodeError.crashed }
                isReusable = true
                return output
            }
        }
        let isCancelled = state.withLock {
            $0.worker = nil
            return $0.isCancelled
        }
        workers.release(worker, isReusable: isReusable && !isCancelled)
        if isCancelled { throw CancellationError() }
        if !isReusable, workers.isStopped { throw DecodeError.shuttingDown }
        return try result.get()
    }

    /// Sends the job to a worker. One that died while it was idle is passed over, since that is no
    /// fault of this file.
    private func assign(withLibav: Bool) throws(DecodeError) -> WorkerProcess {
        while true {
            let (worker, isNew) = try workers.take(withLibav: withLibav)
            if worker.send(request, files: files) { return worker }
            let failure = worker.failure()
            workers.release(worker, isReusable: false)
            if isNew { throw failure }
        }
    }
}
