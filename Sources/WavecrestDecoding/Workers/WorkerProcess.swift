import Synchronization
import WavecrestSystem

/// The server's side of one worker. Its calls block.
final class WorkerProcess: Sendable {
    struct Settings: Sendable {
        let executable: String
        let ffmpeg: FFmpegProgram
        /// How long a worker may send nothing before it counts as stuck.
        let stallTimeout: Duration
        let usesFFmpegLibraries: Bool
    }

    /// How a job ended. After any of these, the worker can take another.
    enum Outcome {
        case result([UInt8])
        case failure(DecodeError)
        case needsLibav
    }

    /// The worker that `Worker.forkAhead` made, until it is used.
    static let forked = Mutex<(ChildProcess, MessageChannel)?>(nil)

    /// Whether it was started to load FFmpeg's libraries.
    let loadsLibav: Bool
    private let settings: Settings
    private let child: ChildProcess
    private let channel: MessageChannel

    var id: Int32 { child.id }

    init(_ settings: Settings, loadsLibav: Bool) throws(DecodeError) {
        self.settings = settings
        self.loadsLibav = loadsLibav
        do throws(Errno) {
            if !loadsLibav, let forked = Self.forked.withLock({ $0.take() }) {
                (child, channel) = forked
            } else {
                let loader =
                    settings.usesFFmpegLibraries
                    ? Worker.libavWorkerArgument : Worker.soxrWorkerArgument
                let role = loadsLibav ? loader : Worker.workerArgument
                (child, channel) = try Self.spawn(settings.executable, as: role)
            }
            try channel.setTimeout(settings.stallTimeout)
        } catch {
            throw .cannotStart(error)
        }
    }

    private static func spawn(_ executable: String, as role: String) throws(Errno)
        -> (ChildProcess, MessageChannel)
    {
        let (ours, theirs) = try MessageChannel.pair()
        let child = try ChildProcess(
            executable, arguments: [executable, role], descriptors: [nil, nil, nil, theirs.socket])
        return (child, ours)
    }

    /// Ends the worker without waiting. A call that is blocked on it then returns.
    func kill() { child.kill() }

    /// Ends the worker and waits until it has gone.
    func stop() { child.stop() }

    /// Ends a worker that has stopped answering, and gives the error for its job.
    func failure() -> DecodeError {
        child.stop() == .exited(Worker.launchFailure) ? .workerCannotStart : .crashed
    }

    /// False if the worker has gone.
    func send(_ request: JobRequest, files: [FileDescriptor]) -> Bool {
        (try? channel.send(ServerMessage.job.rawValue, request.bytes, descriptors: files)) != nil
    }

    /// Answers the worker's messages until its job ends. If this throws, the worker must be stopped.
    ///
    /// With no `timeLimit` the worker may also stay silent, as it does while a live stream pauses.
    func outcome(
        on files: [FileDescriptor], within timeLimit: Duration?, progress: (JobProgress) -> Void
    ) throws(DecodeError) -> Outcome {
        let deadline = timeLimit.map { ContinuousClock.now + $0 }
        let ffmpeg = FFmpegProcesses(settings.ffmpeg, files: files)
        do {
            while deadline.map({ .now < $0 }) ?? true {
                let message: MessageChannel.Message
                do throws(Errno) {
                    message = try channel.receive(limit: WorkerMessage.mostBytes)
                } catch .wouldBlock where deadline == nil {
                    continue
                }
                switch try WorkerMessage(tag: message.tag, payload: message.payload) {
                case .progress(let report): progress(report)
                case .result(let bytes): return .result(bytes)
                case .failure(let error): return .failure(error)
                case .needsLibav: return .needsLibav
                case .startFFmpeg(let request):
                    let pipes = try ffmpeg.start(request)?.all ?? []
                    try channel.send(ServerMessage.ffmpegStarted.rawValue, descriptors: pipes)
                case .finishFFmpeg(let request, let gaveSamples):
                    let verdict: ServerMessage =
                        try ffmpeg.finish(request, gaveSamples: gaveSamples)
                        ? .ffmpegSucceeded : .ffmpegFailed
                    try channel.send(verdict.rawValue)
                }
            }
        } catch let error as DecodeError {
            throw error
        } catch {
            if error as? Errno != .wouldBlock { throw failure() }
        }
        throw .hung
    }
}
