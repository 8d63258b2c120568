import Synchronization
import WavecrestSystem

/// The installed ffmpeg program, as seen by the process that starts it.
final class FFmpegProgram: Sendable {
    /// Eight frames of 8-bit mono in an AU file.
    private static let testFile =
        [UInt8](latin1: ".snd") + [24, 8, 2, 8000, 1].flatMap { [UInt8](number: $0, width: 4) }
        + [UInt8](repeating: 64, count: 8)

    private let path: String?
    private let launcher: String?
    private let hasWorked = Atomic(false)

    /// - Parameters:
    ///   - path: Nil does without the program.
    ///   - launcher: Our own executable, which confines itself and then becomes ffmpeg. With nil,
    ///     ffmpeg is not confined.
    init(path: String?, launcher: String?) {
        self.path = path
        self.launcher = launcher
    }

    var isInstalled: Bool { path.flatMap(Files.status) != nil }

    /// Nil if the program is not installed.
    func start(_ request: FFmpegRequest, on file: FileDescriptor) throws(DecodeError)
        -> (child: ChildProcess, pipes: FFmpegPipes)?
    {
        guard let path, isInstalled else { return nil }
        let command = (launcher.map { [$0, Worker.launcherArgument] } ?? []) + [path]
        do throws(Errno) {
            let samples = try FileDescriptor.pipe(capacity: 1 << 20)
            let log = try FileDescriptor.pipe()
            let times = try FileDescriptor.pipe(capacity: 1 << 18)
            let child = try ChildProcess(
                command[0], arguments: command + request.arguments,
                descriptors: [nil, samples.writing, log.writing, times.writing, file])
            return FFmpegPipes([samples.reading, log.reading, times.reading]).map { (child, $0) }
        } catch {
            throw .cannotStart(error)
        }
    }

    /// Throws if the program fails even on a file that is known to be good.
    ///
    /// A missing library, a system call that our filter refuses and a damaged file all end in the
    /// same way, with an exit status and no samples. This tells the system's faults from the file's.
    func requireWorking() throws(DecodeError) {
        guard !hasWorked.load(ordering: .relaxed) else { return }
        let request = FFmpegRequest(format: .au, bytes: 0..<Self.testFile.count)
        guard let file = try? FileDescriptor.inMemory(Self.testFile),
            let (child, pipes) = try start(request, on: file)
        else { throw .ffmpegCannotRun("it could not be started") }
        let log = (try? pipes.log.read(upTo: 1 << 16)) ?? []
        let ending = child.stop()
        let samples = (try? pipes.samples.readToEnd()) ?? []
        let lastSample = withUnsafeBytes(of: Float(0.5), Array.init)
        guard ending == .exited(0), samples.suffix(4) == lastSample[...] else {
            throw .ffmpegCannotRun(Self.cause(of: ending, log: log))
        }
        hasWorked.store(true, ordering: .relaxed)
    }

    /// The first line of the log that is not routine, or else how the program ended.
    private static func cause(of ending: ChildProcess.Ending, log: [UInt8]) -> String {
        let complaint = log.split(separator: UInt8(ascii: "\n")).map(Array.init).first { line in
            ["[info]", "[verbose]", "[warning]"].allSatisfy { line.find($0) == nil }
        }
        if let complaint {
            return String(decoding: complaint.filter(\.isPrintable).prefix(160), as: UTF8.self)
        }
        return switch ending {
        case .exited(let status): "it exited with status \(status)"
        case .signalled(let signal): "it was ended by signal \(signal)"
        }
    }
}

/// The ffmpeg processes of one job: at most one for each track of each input. They end with it.
final class FFmpegProcesses {
    private struct Key: Hashable {
        let input: Int
        let track: Int
    }

    private let program: FFmpegProgram
    private let files: [FileDescriptor]
    private var children: [Key: ChildProcess] = [:]

    init(_ program: FFmpegProgram, files: [FileDescriptor]) {
        self.program = program
        self.files = files
    }

    /// See `FFmpegAccess.startProgram`.
    func start(_ request: FFmpegRequest) throws(DecodeError) -> FFmpegPipes? {
        let key = Key(input: request.input, track: request.track)
        children[key] = nil
        // A worker may leave one run behind, when it finds that the first track is not the default.
        guard request.input < files.count,
            children.count < files.count * (TrackSelection.mostTracks + 1)
        else { throw .crashed }
        let started = try program.start(request, on: files[request.input])
        children[key] = started?.child
        return started?.pipes
    }

    /// See `FFmpegAccess.finishProgram`.
    func finish(_ request: FFmpegRequest, gaveSamples: Bool) throws(DecodeError) -> Bool {
        let ending = children.removeValue(forKey: Key(input: request.input, track: request.track))?
            .stop()
        if !gaveSamples || ending != .exited(0) { try program.requireWorking() }
        guard case .exited(let status) = ending else { throw .crashed }
        return status == 0
    }
}
