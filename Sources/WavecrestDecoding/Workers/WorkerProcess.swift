import Synchronization
import WavecrestSystem

/// The server's side of one worker. Its calls block.
final class WorkerProcess: Sendable {
    struct Settings: Sendable {
        let executable: String
        let ffmpeg: String?
        /// How long a worker may show no sign of life.
        let patience: Duration
    }

    /// How a job ended, if the worker is fit for another.
    typealias Outcome = Result<[UInt8], DecodeError>

    /// See `Worker.forkAhead`.
    static let forked = Mutex<(ChildProcess, MessageChannel)?>(nil)

    private let settings: Settings
    private let child: ChildProcess
    private let channel: MessageChannel

    var id: Int32 { child.id }

    init(_ settings: Settings) throws(DecodeError) {
        self.settings = settings
        do throws(Errno) {
            if let forked = Self.forked.withLock({ $0.take() }) {
                (child, channel) = forked
            } else {
                (child, channel) = try Self.spawn(settings.executable)
            }
            try channel.setPatience(settings.patience)
        } catch {
            throw .cannotStart(error)
        }
    }

    private static func spawn(_ executable: String) throws(Errno) -> (ChildProcess, MessageChannel)
    {
        let (ours, theirs) = try MessageChannel.pair()
        let child = try ChildProcess(
            executable, arguments: [executable, Worker.workerArgument],
            descriptors: [nil, nil, nil, theirs.socket])
        return (child, ours)
    }

    /// Ends the worker, and so whatever call is waiting for it.
    func kill() { child.kill() }

    /// Ends the worker and waits until it has gone.
    func stop() { child.stop() }

    /// False if the worker has gone.
    func give(_ assignment: Assignment, file: FileDescriptor) -> Bool {
        let tag = ServerMessage.assignment.rawValue
        return (try? channel.send(tag, assignment.bytes, descriptors: [file])) != nil
    }

    /// Serves the worker until its job ends. If this throws, the worker is of no more use.
    func outcome(
        on file: FileDescriptor, within timeLimit: Duration, progress: (JobProgress) -> Void
    ) throws(DecodeError) -> Outcome {
        let deadline = ContinuousClock.now + timeLimit
        var ffmpeg: ChildProcess?
        defer { ffmpeg?.stop() }
        do {
            while ContinuousClock.now < deadline {
                let message = try channel.receive(limit: WorkerMessage.mostBytes)
                switch try WorkerMessage(tag: message.tag, payload: message.payload) {
                case .progress(let report): progress(report)
                case .result(let bytes): return .success(bytes)
                case .failure(let error): return .failure(error)
                case .startFFmpeg(let request):
                    ffmpeg?.stop()
                    ffmpeg = try startFFmpeg(request, on: file)
                case .finishFFmpeg:
                    try channel.send(verdict(on: ffmpeg?.stop()).rawValue)
                }
            }
        } catch let error as DecodeError {
            throw error
        } catch {
            if error as? Errno != .wouldBlock { throw .crashed }
        }
        throw .hung
    }

    private func startFFmpeg(_ request: FFmpegRequest, on file: FileDescriptor) throws
        -> ChildProcess?
    {
        var started: (child: ChildProcess, pipes: [FileDescriptor])?
        if let program = settings.ffmpeg, Files.status(program) != nil {
            do throws(Errno) {
                let output = try FileDescriptor.pipe(capacity: 1 << 20)
                let log = try FileDescriptor.pipe()
                let launcher = [settings.executable, Worker.launcherArgument, program]
                let child = try ChildProcess(
                    settings.executable, arguments: launcher + request.arguments,
                    descriptors: [nil, output.writing, log.writing, file])
                started = (child, [output.reading, log.reading])
            } catch {
                throw DecodeError.cannotStart(error)
            }
        }
        try channel.send(ServerMessage.ffmpegStarted.rawValue, descriptors: started?.pipes ?? [])
        return started?.child
    }

    private func verdict(on ending: ChildProcess.Ending?) throws(DecodeError) -> ServerMessage {
        switch ending {
        case .exited(0): return .ffmpegSucceeded
        case .exited(Worker.launchFailure): throw .ffmpegCannotRun
        case .exited: return .ffmpegFailed
        case .signalled, nil: throw .crashed
        }
    }
}
