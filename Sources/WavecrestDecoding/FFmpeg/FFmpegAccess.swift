import WavecrestSystem

/// How a job reaches FFmpeg. A confined worker can neither load a library nor start a program, so
/// it asks its server for both.
protocol FFmpegAccess {
    /// Whether the ffmpeg program is installed.
    var hasProgram: Bool { get }

    /// Makes FFmpeg's libraries usable. False if they are missing or turned off.
    func loadLibraries() throws -> Bool
    /// Lets libsoxr and libjpeg load. A worker loads them along with FFmpeg's libraries.
    func loadOtherLibraries() throws
    /// Starts the program, and ends any earlier run on the same track. Nil if it is not installed.
    func startProgram(_ request: FFmpegRequest) throws -> FFmpegPipes?
    /// Call it once all of a run's pipes have ended. Says whether the program succeeded, and throws
    /// if it crashed, or cannot work on this system at all.
    func finishProgram(_ request: FFmpegRequest, gaveSamples: Bool) throws -> Bool
}

extension FFmpegAccess {
    /// An unconfined process loads each on first use.
    func loadOtherLibraries() {}
}

/// What a running ffmpeg writes to.
struct FFmpegPipes {
    /// A WAV file of floats.
    let samples: FileDescriptor
    let log: FileDescriptor
    /// The timestamp and length of each block of samples.
    let times: FileDescriptor

    var all: [FileDescriptor] { [samples, log, times] }

    init?(_ all: [FileDescriptor]) {
        guard all.count == 3 else { return nil }
        samples = all[0]
        log = all[1]
        times = all[2]
    }
}
