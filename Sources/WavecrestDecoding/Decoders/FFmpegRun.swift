import Glibc
import WavecrestSystem

/// Runs ffmpeg, one at a time, for a worker, which cannot start programs.
protocol FFmpegLauncher {
    /// The program's standard output and error. Nil if it is not installed.
    func start(_ request: FFmpegRequest) throws -> (output: FileDescriptor, log: FileDescriptor)?
    /// Once both have ended: whether the program says that it succeeded. Throws if it crashed.
    func finish() throws -> Bool
}

/// The worker's end of a running ffmpeg.
final class FFmpegRun {
    private(set) var log = FFmpegLog()

    private let launcher: any FFmpegLauncher
    private let pipes: (output: FileDescriptor, log: FileDescriptor)
    private var logBytes = [UInt8](repeating: 0, count: 4096)
    private var isLogOpen = true

    init(_ request: FFmpegRequest, launcher: any FFmpegLauncher) throws {
        guard let pipes = try launcher.start(request) else {
            throw DecodeError.needsFFmpeg(request.format)
        }
        (self.launcher, self.pipes) = (launcher, pipes)
    }

    /// Short only at the end. The log is read meanwhile, or a full pipe would stop the program.
    func fill(_ target: UnsafeMutableRawBufferPointer) throws -> Int {
        var done = 0
        while done < target.count, let base = target.baseAddress {
            var events = (
                pollfd(fd: pipes.output.raw, events: Int16(POLLIN), revents: 0),
                pollfd(fd: isLogOpen ? pipes.log.raw : -1, events: Int16(POLLIN), revents: 0)
            )
            _ = try withUnsafeMutablePointer(to: &events) {
                try $0.withMemoryRebound(to: pollfd.self, capacity: 2) { events in
                    try systemCall { poll(events, 2, -1) }
                }
            }
            if events.1.revents != 0 {
                try readLog()
                continue
            }
            let count = try systemCall {
                Glibc.read(pipes.output.raw, base + done, target.count - done)
            }
            if count == 0 { break }
            done += count
        }
        return done
    }

    private func readLog() throws {
        let count = try systemCall { Glibc.read(pipes.log.raw, &logBytes, 4096) }
        log.append(logBytes.prefix(count))
        isLogOpen = count > 0
    }

    /// Waits for the program to end, and says whether it succeeded.
    func finish() throws -> Bool {
        var unwanted = [UInt8](repeating: 0, count: 4096)
        while try unwanted.withUnsafeMutableBytes(fill) > 0 {}
        while isLogOpen { try readLog() }
        return try launcher.finish()
    }
}
