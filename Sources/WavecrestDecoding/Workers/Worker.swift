import Glibc
import Synchronization
import WavecrestSystem

/// The worker's side: a confined process that runs one job after another.
///
/// A worker is our own executable, started with a special argument. So is the *launcher*, which
/// confines itself and then becomes the ffmpeg program.
package struct Worker {
    static let workerArgument = "--internal-worker"
    /// A worker that loads FFmpeg's libraries, libsoxr and libjpeg before it confines itself.
    static let libavWorkerArgument = "--internal-libav-worker"
    /// The same where FFmpeg's libraries are turned off, so that it loads only the other two.
    static let soxrWorkerArgument = "--internal-soxr-worker"
    static let launcherArgument = "--internal-launcher"
    /// The exit status of a process that could not become a worker or ffmpeg, as in a shell.
    static let launchFailure: Int32 = 127
    /// The descriptor of a worker's channel. It is not one of the usual three, since libraries
    /// print to those.
    private static let channelDescriptor: Int32 = 3

    private let channel = MessageChannel(FileDescriptor(owning: channelDescriptor))
    /// Held while a job uses the channel, since several of its threads may want to.
    fileprivate static let speaking = Mutex(())
    private let jobs: [any Job.Type]
    /// Whether FFmpeg's libraries were found. Nil if this worker did not look for them.
    private let hasLibav: Bool?

    /// Becomes a worker or the launcher if the arguments say so, and otherwise returns.
    ///
    /// Call this first, from a `main` that is not async: no thread may have started yet.
    /// `extraJobs` are for tests.
    package static func runIfAsked(_ arguments: [String], extraJobs: [any Job.Type] = []) {
        switch arguments.dropFirst().first {
        case workerArgument: run(jobs: allJobs + extraJobs)
        case let role? where role == libavWorkerArgument || role == soxrWorkerArgument:
            _ = (Soxr.isLoaded, Cover.hasJPEGLibrary)
            run(jobs: allJobs + extraJobs, hasLibav: role == libavWorkerArgument && Libav.isLoaded)
        case launcherArgument: launch(Array(arguments.dropFirst(2)))
        default: return
        }
    }

    /// Makes the first worker now, by forking, which is quicker than starting the program again.
    ///
    /// The worker gets a copy of this process's memory, without the environment. So call this only
    /// in a short-lived process that has no thread yet and has read no secret.
    package static func forkAhead() {
        guard let (ours, theirs) = try? MessageChannel.pair(),
            let child = try? ChildProcess(
                forkingWith: theirs.socket, at: channelDescriptor,
                { run(jobs: allJobs, isAhead: true) })
        else { return }
        WorkerProcess.forked.withLock { $0 = (child, ours) }
    }

    private static func launch(_ command: [String]) -> Never {
        if let program = command.first,
            (try? Confinement.confine(toRun: program, input: FFmpegRequest.inputDescriptor)) != nil
        {
            execv(program, command.map { strdup($0) } + [nil])
        }
        _exit(launchFailure)
    }

    private static func run(jobs: [any Job.Type], hasLibav: Bool? = nil, isAhead: Bool = false)
        -> Never
    {
        Memory.prepareForJobs()
        if isAhead { Memory.touchPages() }
        if hasLibav == true { Libav.tuneAllocator() }
        guard (try? Confinement.confineWorker(keeping: Int(channelDescriptor) + 1)) != nil else {
            _exit(launchFailure)
        }
        let worker = Worker(jobs: jobs, hasLibav: hasLibav)
        guard isAhead else { worker.runJobs() }
        // Swift's locks hold their owner's thread id, and after a fork this thread still goes by its
        // parent's. Two threads that then met at a lock would spin for ever, so a new one works.
        (try? SystemThread { worker.runJobs() })?.join()
        _exit(launchFailure)
    }

    /// Ends when the server closes the channel.
    private func runJobs() -> Never {
        while (try? runNextJob()) != nil { Memory.trim() }
        _exit(0)
    }

    private func runNextJob() throws {
        let message = try channel.receive(limit: 1 << 24, acceptsDescriptors: true)
        let request = try JobRequest(bytes: message.payload)
        guard let type = jobs.first(where: { $0.name == request.jobName }) else {
            throw MalformedBytes()
        }
        let meter = ProgressMeter { [channel] progress in
            try Self.speaking.withLock { _ in
                try WorkerMessage.progress(progress).send(over: channel)
            }
        }
        let ffmpeg = FFmpegThroughServer(
            channel: channel, hasProgram: request.hasFFmpegProgram,
            usesLibav: request.usesFFmpegLibraries, hasLibav: hasLibav)
        let sources = request.sources(message.descriptors, meter: meter, ffmpeg: ffmpeg)
        let answer: WorkerMessage
        do {
            answer = .result(try type.init(bytes: request.job).run(on: sources).bytes)
        } catch let error as DecodeError {
            answer = .failure(error)
        } catch is FFmpegThroughServer.NeedsLibav {
            answer = .needsLibav
        }
        try answer.send(over: channel)
    }
}

/// FFmpeg as a confined worker reaches it.
private struct FFmpegThroughServer: FFmpegAccess {
    /// Ends the job, so that the server can give it to another worker.
    struct NeedsLibav: Error {}

    let channel: MessageChannel
    let hasProgram: Bool
    let usesLibav: Bool
    let hasLibav: Bool?

    func loadLibraries() throws -> Bool {
        guard usesLibav else { return false }
        guard let hasLibav else { throw NeedsLibav() }
        return hasLibav
    }

    func loadOtherLibraries() throws { if hasLibav == nil { throw NeedsLibav() } }

    func startProgram(_ request: FFmpegRequest) throws -> FFmpegPipes? {
        FFmpegPipes(try ask(.startFFmpeg(request)).descriptors)
    }

    func finishProgram(_ request: FFmpegRequest, gaveSamples: Bool) throws -> Bool {
        try ask(.finishFFmpeg(request, gaveSamples: gaveSamples)).tag
            == ServerMessage.ffmpegSucceeded.rawValue
    }

    private func ask(_ message: WorkerMessage) throws -> MessageChannel.Message {
        try Worker.speaking.withLock { _ in
            try message.send(over: channel)
            return try channel.receive(limit: 0, acceptsDescriptors: true)
        }
    }
}
