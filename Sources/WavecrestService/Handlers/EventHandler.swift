import WavecrestHTTP
import WavecrestText
import WavecrestViews
import WavecrestWaveform

/// Answers `peaks.events` with server-sent events: progress while the audio is fetched and decoded,
/// and then its peaks.
struct EventHandler: Sendable {
    /// How often a comment is sent, since proxies close a stream that stays silent.
    private static let heartbeat = Duration.seconds(15)
    private static let heartbeatComment = Array(":\n\n".utf8)
    private static let mostAmplitudes = 2000

    let reader: InputReader
    let resolver: AudioResolver
    let renderer: ViewRenderer
    let peaks: PeaksView

    /// Once the stream has begun its status is 200, so an error becomes a `failed` event. `problem`
    /// turns the error into that event's data.
    func answer(_ context: RequestContext, problem: @escaping @Sendable (any Error) -> Problem)
        async throws -> Response
    {
        let plan = try peaks.sizedPlan(context.options)
        let count = try peaks.outlineCount(context.options)
        let inputs = try await reader.read(context)
        let grant = context.grant
        let trace = context.trace
        var headers: Headers = [
            "Content-Type": "text/event-stream", "Cache-Control": "no-store",
            "X-Accel-Buffering": "no",
        ]
        headers["Audio-Id"] = inputs[0].reference.name
        return Response(
            headers: headers,
            body: .stream { stream in
                // Nil stands for a heartbeat. Only the newest report is buffered, so a slow reader
                // skips reports and builds up no backlog.
                let (reports, reporter) = AsyncStream<Progress?>.makeStream(
                    bufferingPolicy: .bufferingNewest(1))
                async let _ = Self.sendHeartbeats(to: reporter)
                async let loaded = {
                    defer { reporter.finish() }
                    return try await resolver.withAudio(
                        of: inputs, trace: trace, observer: { reporter.yield($0) }
                    ) { audio in
                        try await renderer.render(plan, of: audio, for: grant, trace: trace)
                    }
                }()
                do {
                    for await report in reports {
                        let event = report.map {
                            Self.event("progress", Self.json($0, count: count).bytes)
                        }
                        try await stream.write(event ?? Self.heartbeatComment)
                    }
                    try await stream.write(Self.event("loaded", loaded))
                } catch {
                    if !(error is CancellationError) {
                        try? await stream.write(Self.event("failed", problem(error).body))
                    }
                }
            })
    }

    private static func sendHeartbeats(to reporter: AsyncStream<Progress?>.Continuation) async {
        while (try? await Task.sleep(for: heartbeat)) != nil { reporter.yield(nil) }
    }

    private static func event(_ name: String, _ json: [UInt8]) -> [UInt8] {
        Array("event: \(name)\ndata: ".utf8) + json + "\n\n".utf8
    }

    private static func json(_ progress: Progress, count: Int?) -> JSON {
        var members: [JSON.Member] = [
            ("stage", .string(progress.stage.rawValue)),
            ("progress", .number(min(progress.fraction, 1), decimals: 4)),
        ]
        if let count, let largest = progress.amplitudes.max(), largest > 0 {
            let outline = Resampling.peak.pool(
                progress.amplitudes, into: min(count, mostAmplitudes))
            members.append(("amplitudes", .numbers(outline.map { $0 / largest }, decimals: 3)))
        }
        return .object(members)
    }
}
