// A worker for tests, and the other small programs that the tests of decoding need.
import Glibc
import WavecrestDecoding
import WavecrestSystem

let arguments = CommandLine.arguments

// Under this name it answers its first job with nonsense.
if arguments[0].hasSuffix("/liar") {
    let channel = MessageChannel(FileDescriptor(owning: 3))
    while (try? channel.receive(limit: 1 << 20)) != nil { try channel.send(1, [1, 2, 3]) }
}

Worker.runIfAsked(arguments, extraJobs: [LengthDifferenceJob.self])

switch arguments.dropFirst().first {
case "probe":
    try probe(as: arguments[2], path: arguments[3])
case "serve":
    // Decodes standard input, and stands still at the first sign of progress.
    let pool = WorkerPool(
        executable: arguments[0], workers: 1, queue: 1, usesFFmpegLibraries: false)
    Task.detached {
        _ = try? await pool.run(InfoJob(), on: .duplicate(0)) { progress in
            if progress.fraction > 0, write(1, "!", 1) == 1 { pause() }
        }
        exit(1)
    }
    while true { pause() }
default:
    exit(2)
}
