import WavecrestHTTP
import WavecrestText
import WavecrestViews
import WavecrestWaveform

/// Answers `peaks.events`: progress while the audio is fetched and decoded, and then its peaks.
struct EventHandler: Sendable {
    /// Proxies close a stream that stays silent.
    private static let heartbeat = Duration.seconds(15)
    private static let mostAmplitudes = 2000

    let views: ViewHandler
    let peaks: PeaksView

    /// `problem` words an error that comes after the stream has begun.
    func answer(_ exchange: Exchange, problem: @escaping @Sendable (any Error) -> Problem)
        async throws -> Response
    {
        let (plan, count) = (
            try peaks.plan(exchange.options), try peaks.outlineCount(exchange.options)
        )
        let subject = try await views.finder.subject(of: exchange)
        let (grant, trace) = (exchange.grant, exchange.trace)
        var headers: Headers = [
            "Content-Type": "text/event-stream", "Cache-Control": "no-store",
            "X-Accel-Buffering": "no",
        ]
        headers["Audio-Id"] = subject.name
        return Response(
            headers: headers,
            body: .stream { stream in
                // A slow reader gets the latest progress, and no backlog.
                let (reports, reporter) = AsyncStream<Progress?>.makeStream(
                    bufferingPolicy: .bufferingNewest(1))
                async let _ = Self.beat(reporter)
                async let outcome = {
                    defer { reporter.finish() }
                    return try await views.finder.using(
                        subject, trace: trace, observer: { reporter.yield($0) }
                    ) {
                        try await views.render(plan, of: $0, for: grant, trace: trace)
                    }
                }()
                do {
                    for await report in reports {
                        try await stream.write(
                            report.map { Self.event("progress", Self.json($0, count: count).bytes) }
                                ?? Array(":\n\n".utf8))
                    }
                    try await stream.write(Self.event("loaded", outcome))
                } catch {
                    if !(error is CancellationError) {
                        try? await stream.write(Self.event("failed", problem(error).body))
                    }
                }
            })
    }

    private static func beat(_ reporter: AsyncStream<Progress?>.Continuation) async {
        while (try? await Task.sleep(for: heartbeat)) != nil { reporter.yield(nil) }
    }

    private static func event(_ name: String, _ json: [UInt8]) -> [UInt8] {
        Array("event: \(name)\ndata: ".utf8) + json + [10, 10]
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
