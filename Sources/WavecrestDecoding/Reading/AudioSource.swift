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

    /// Gives each sink that `plan` makes the frames of its part, in order.
    ///
    /// Parts may overlap, and may reach past the end. They are decoded side by side where the format
    /// can seek. When decoding has to start again, `plan` is asked for new sinks.
    ///
    /// `known` is what an earlier decode found. Without it, the whole file is decoded.
    func read<Sink: SampleSink>(
        known: AudioInfo? = nil, plan: (AudioShape) throws -> [Part<Sink>]
    ) throws -> (sinks: [Sink], info: AudioInfo) {
        if let known, let sinks = try readNearLandmarks(of: known, plan: plan) {
            return (sinks, known)
        }
        var attempt = try firstAttempt(known: known)
        while true {
            do {
                let result = try attempt.run(plan)
                try file.checkReads()
                return result
            } catch let setback as Setback {
                try file.checkReads()
                try attempt.adapt(to: setback)
            }
        }
    }

    /// What decoding would find, if the container shows one sound stream that can seek. Damage that
    /// only decoding reveals is missed.
    func statedInfo() throws -> AudioInfo? {
        try firstAttempt(known: nil).statedInfo()
    }

    /// Nil if the whole file has to be surveyed after all.
    private func readNearLandmarks<Sink>(
        of known: AudioInfo, plan: (AudioShape) throws -> [Part<Sink>]
    ) throws -> [Sink]? {
        guard let landmarks = known.landmarks else { return nil }
        let parts = try plan(
            AudioShape(
                sampleRate: known.sampleRate, layout: Speaker.usualLayout(known.channelCount),
                frames: known.frames, canSeek: true))
        let edges = parts.map { $0.frames.clamped(to: 0..<known.frames) }.flatMap {
            [$0.lowerBound, $0.upperBound]
        }
        guard let first = edges.min(), let last = edges.max(),
            let stream = landmarks.stream(
                around: first..<last, of: known, in: FileScanner(file, onRead: meter.keepAlive))
        else { return nil }
        do {
            let sinks = try attempt(on: [stream], known: known).run { _ in parts }.0
            try file.checkReads()
            return sinks
        } catch is Setback {
            return nil
        }
    }

    private func firstAttempt(known: AudioInfo?) throws -> Attempt {
        let streams = try Survey.streams(
            in: FileScanner(file, onRead: meter.keepAlive),
            verifiedFrames: known?.route == .seeking ? known?.frames : nil)
        return attempt(on: streams, known: known)
    }

    private func attempt(on streams: [Stream], known: AudioInfo?) -> Attempt {
        Attempt(
            streams: streams, opener: Chain.Opener(file: file, launcher: launcher), known: known,
            limits: known == nil ? limits : .none, threads: threads, meter: meter)
    }
}
