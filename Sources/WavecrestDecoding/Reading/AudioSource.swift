import WavecrestWaveform

/// The file of a job, as audio of one rate and one channel count.
package final class AudioSource {
    private let file: InputFile
    private let limits: DecodeLimits
    private let threads: Int
    private let meter: ProgressMeter
    private let launcher: any FFmpegLauncher

    init(
        _ file: InputFile, limits: DecodeLimits, threads: Int, meter: ProgressMeter,
        launcher: any FFmpegLauncher
    ) {
        (self.file, self.limits, self.threads) = (file, limits, threads)
        (self.meter, self.launcher) = (meter, launcher)
    }

    /// Shows that a long computation is not stuck. Reading does so by itself.
    package func keepAlive() { meter.keepAlive() }

    /// Gives each sink that `plan` makes the frames of its part, in order.
    ///
    /// Parts may overlap, and may reach past the end. They are decoded side by side where the format
    /// can seek. When decoding has to start again, `plan` is asked for new sinks.
    ///
    /// - Parameters:
    ///   - known: What an earlier decode found. Without it, the whole file is decoded.
    ///   - needsLength: Whether the shape's `frames` must be exact, which may take a second decode.
    package func read<Sink: SampleSink>(
        known: AudioInfo? = nil, needsLength: Bool = false,
        plan: (AudioShape) throws -> [Part<Sink>]
    ) throws -> (sinks: [Sink], info: AudioInfo) {
        let scanner = FileScanner(file, onRead: meter.keepAlive)
        var attempt = Attempt(
            streams: try Survey.streams(in: scanner, isVerified: known?.route == .seeking),
            opener: Chain.Opener(file: file, launcher: launcher), known: known,
            limits: known == nil ? limits : .none, threads: threads, meter: meter)
        while true {
            var plannedFrames: Int?
            var parts: [Part<Sink>] = []
            do {
                let info = try attempt.run { shape in
                    plannedFrames = shape.frames
                    if !needsLength || shape.frames != nil { parts = try plan(shape) }
                    return parts
                }
                try file.checkReads()
                if !needsLength || plannedFrames == info.frames { return (parts.map(\.sink), info) }
                attempt.known = info
            } catch let setback as Setback {
                try file.checkReads()
                try attempt.adapt(to: setback)
            }
        }
    }
}
