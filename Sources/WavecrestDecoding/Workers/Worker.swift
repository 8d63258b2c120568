import Glibc
import WavecrestSystem

/// The program's other lives: as a confined worker, and as the launcher of a confined ffmpeg.
package struct Worker {
    static let workerArgument = "--internal-worker"
    static let launcherArgument = "--internal-launcher"
    /// The descriptor of a worker's channel. Libraries print to the usual three.
    static let channelDescriptor: Int32 = 3

    private let channel = MessageChannel(FileDescriptor(owning: channelDescriptor))

    /// Call this first, with all the arguments, from a `main` that is not async: no thread may have
    /// started yet. It returns only if a pool did not start this process.
    package static func runIfAsked(_ arguments: [String]) {
        let role = arguments.dropFirst().first
        if role == workerArgument { run(isAhead: false) }
        guard role == launcherArgument else { return }
        if arguments.count > 2,
            (try? Confinement.confine(toRun: arguments[2], input: FFmpegRequest.input)) != nil
        {
            execv(arguments[2], arguments[2...].map { strdup($0) } + [nil])
        }
        _exit(launchFailure)
    }

    /// Makes the first worker now, as a copy of this process, which spares it loading the program
    /// again. For a short-lived process with no thread yet and no secret but in its environment.
    package static func forkAhead() {
        guard let (ours, theirs) = try? MessageChannel.pair(),
            let child = try? ChildProcess(
                forkingWith: theirs.socket, at: channelDescriptor, { run(isAhead: true) })
        else { return }
        WorkerProcess.forked.withLock { $0 = (child, ours) }
    }

    private static func run(isAhead: Bool) -> Never {
        Memory.prepareForJobs(eagerly: isAhead)
        do {
            try Confinement.confineWorker(keeping: Int(channelDescriptor) + 1)
            try Worker().serve()
        } catch {}
        _exit(launchFailure)
    }

    /// The exit status of a process that could not take up its role, as in a shell.
    static let launchFailure: Int32 = 127

    /// Ends only by an error, as when the server closes the channel.
    private func serve() throws {
        while true {
            try answerNext()
            Memory.trim()
        }
    }

    private func answerNext() throws {
        let message = try channel.receive(limit: 1 << 24, acceptsDescriptors: true)
        let assignment = try Assignment(bytes: message.payload)
        guard let file = message.descriptors.first else { throw MalformedBytes() }
        let meter = ProgressMeter { [channel] in try WorkerMessage.progress($0).send(over: channel)
        }
        let source = AudioSource(
            InputFile(file, size: assignment.fileSize), limits: assignment.limits,
            threads: assignment.threads, meter: meter, launcher: self)
        do {
            let bytes = try assignment.type.init(bytes: assignment.job).run(on: source).bytes
            try WorkerMessage.result(bytes).send(over: channel)
        } catch let error as DecodeError {
            try WorkerMessage.failure(error).send(over: channel)
        }
    }
}

extension Worker: FFmpegLauncher {
    func start(_ request: FFmpegRequest) throws -> (output: FileDescriptor, log: FileDescriptor)? {
        try WorkerMessage.startFFmpeg(request).send(over: channel)
        let pipes = try channel.receive(limit: 0, acceptsDescriptors: true).descriptors
        return pipes.count == 2 ? (pipes[0], pipes[1]) : nil
    }

    func finish() throws -> Bool {
        try WorkerMessage.finishFFmpeg.send(over: channel)
        return try channel.receive(limit: 0).tag == ServerMessage.ffmpegSucceeded.rawValue
    }
}
