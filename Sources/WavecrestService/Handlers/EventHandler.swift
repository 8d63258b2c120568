import WavecrestDecoding
import WavecrestHTTP
import WavecrestText
import WavecrestViews
import WavecrestWaveform

/// Answers `peaks.events` with server-sent events: progress while the audio is fetched and decoded,
/// and then its peaks.
struct EventHandler: Sendable {
    private static let mostAmplitudes = 2000

    let reader: InputReader
    let resolver: AudioResolver
    let renderer: ViewRenderer
    let live: LiveHandler
    let peaks: PeaksView

    /// `problem` words an error that comes after the reply has begun.
    func answer(_ context: RequestContext, problem: @escaping @Sendable (any Error) -> Problem)
        async throws -> Response
    {
        let plan = try peaks.sizedPlan(context.options)
        let count = try peaks.outlineCount(context.options)
        let liveRequest = try live.request(in: context)
        let inputs = try await reader.read(context)
        let grant = context.grant
        let trace = context.trace
        return EventStream.response(audioID: inputs[0].reference.name, problem: problem) { events in
            if let liveRequest {
                return try await live.send(
                    plan, liveRequest, of: inputs[0], grant: grant, to: events)
            }
            // Only the newest report is buffered, so a slow reader skips reports and builds up no
            // backlog.
            let (reports, reporter) = AsyncStream<Progress>.makeStream(
                bufferingPolicy: .bufferingNewest(1))
            async let loaded = {
                defer { reporter.finish() }
                return try await resolver.withAudio(
                    of: inputs, trace: trace, observer: { reporter.yield($0) }
                ) { audio in
                    try await renderer.render(plan, of: audio, for: grant, trace: trace)
                }
            }()
            for await var report in reports {
                // What is measured while a file arrives is its default track.
                if inputs[0].tracks != .default { report.known = nil }
                try await events.send("progress", Self.json(report, count: count))
            }
            try await events.send("loaded", bytes: loaded)
        }
    }

    private static func json(_ progress: Progress, count: Int?) -> JSON {
        var members: [JSON.Member] = [
            ("stage", .string(progress.stage.rawValue)),
            ("progress", .number(min(progress.fraction, 1), decimals: 4)),
        ]
        if let known = progress.known {
            let frames = known.expectedFrames ?? known.info.frames
            members.append(("duration", .number(known.info.seconds(frames), decimals: 3)))
            members.append(("known", .number(known.info.duration, decimals: 3)))
        }
        if let outline = count.flatMap({ outline(progress, count: min($0, mostAmplitudes)) }) {
            members.append(("amplitudes", .numbers(outline, decimals: 3)))
        }
        return .object(members)
    }

    /// The levels that were measured while the bytes arrived, and those of the decode since.
    private static func outline(_ progress: Progress, count: Int) -> [Float]? {
        var levels = [Float](repeating: 0, count: count)
        if let known = progress.known {
            let frames = known.expectedFrames ?? known.info.frames
            levels = known.levels(of: Buckets(0..<frames, count: count)).rms()
        }
        if !progress.amplitudes.isEmpty {
            let later = Resampling.peak.pool(progress.amplitudes, into: count)
            levels = zip(levels, later).map { $0 > 0 ? $0 : $1 }
        }
        guard let largest = levels.max(), largest > 0 else {
            return progress.known == nil ? nil : levels
        }
        return levels.map { $0 / largest }
    }
}
