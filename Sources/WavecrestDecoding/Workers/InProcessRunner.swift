import WavecrestSystem

/// Runs jobs in the caller's own process, with no confinement. Its calls block.
///
/// A file that crashes a decoding library then crashes the caller, so use a `WorkerPool` for files
/// from strangers.
package struct InProcessRunner: Sendable {
    private let limits: DecodeLimits
    private let threads: Int
    private let ffmpeg: FFmpegProgram
    private let usesFFmpegLibraries: Bool

    /// The parameters are as for `WorkerPool`.
    package init(
        limits: DecodeLimits = DecodeLimits(), ffmpeg: String? = ChildProcess.path(of: "ffmpeg"),
        usesFFmpegLibraries: Bool = true, threads: Int = SystemThread.usableProcessors
    ) {
        self.limits = limits
        self.threads = max(threads, 1)
        self.ffmpeg = FFmpegProgram(path: ffmpeg, launcher: nil)
        self.usesFFmpegLibraries = usesFFmpegLibraries
    }

    /// Runs a job that has one input.
    package func run<Work: Job>(
        _ job: Work, on file: FileDescriptor, tracks: TrackSelection = .default,
        progress: (@Sendable (JobProgress) -> Void)? = nil
    ) throws(DecodeError) -> Work.Output {
        try run(job, on: [.audio: JobInput(file: file, tracks: tracks)], progress: progress)
    }

    package func run<Work: Job>(
        _ job: Work, on inputs: JobInputs, progress: (@Sendable (JobProgress) -> Void)? = nil
    ) throws(DecodeError) -> Work.Output {
        var (request, files) = try JobRequest.make(job, on: inputs)
        request.limits = limits
        request.threads = threads
        let access = DirectFFmpeg(
            processes: FFmpegProcesses(ffmpeg, files: files), hasProgram: ffmpeg.isInstalled,
            usesLibraries: usesFFmpegLibraries)
        let meter = ProgressMeter { progress?($0) }
        let output: Work.Output
        do {
            output = try job.run(on: request.sources(files, meter: meter, ffmpeg: access))
        } catch {
            throw error as? DecodeError ?? .unreadable
        }
        // A job may leave work to whoever reads its bytes, as a summary does with its upper tiers.
        guard let finished = job.output(from: output.bytes) else { throw .crashed }
        return finished
    }
}

/// FFmpeg as an unconfined process reaches it.
private struct DirectFFmpeg: FFmpegAccess {
    let processes: FFmpegProcesses
    let hasProgram: Bool
    let usesLibraries: Bool

    func loadLibraries() -> Bool { usesLibraries && Libav.isLoaded }

    func startProgram(_ request: FFmpegRequest) throws -> FFmpegPipes? {
        try processes.start(request)
    }

    func finishProgram(_ request: FFmpegRequest, gaveSamples: Bool) throws -> Bool {
        try processes.finish(request, gaveSamples: gaveSamples)
    }
}
