import WavecrestHTTP
import WavecrestStore
import WavecrestViews

/// Answers with a view of audio, or with the wave, which needs none.
struct ViewHandler: Sendable {
    private static let hit: Headers = ["Cache-Status": "wavecrest; hit"]

    let finder: Finder
    let links: Links
    let policy: CachePolicy

    private var replies: ReplyCache { finder.library.replies }

    /// The fast path, on the event loop.
    func cached(_ call: Call, _ grant: Grant, upload: AudioID? = nil) -> Response? {
        guard let reply = replies[ReplyCache.Key(call, grant, upload: upload)] else { return nil }
        var response = reply.response(
            to: call.request, cacheControl: policy.control(for: grant, freshUntil: reply.freshUntil)
        )
        response.headers.append(contentsOf: Self.hit)
        return response
    }

    func answer(_ exchange: Exchange, with view: any View) async throws -> Response {
        let plan = try view.plan(exchange.options)
        let subject = try await finder.subject(of: exchange)
        let (request, grant, trace) = (exchange.request, exchange.grant, exchange.trace)
        @Sendable func render(_ recording: Recording) async throws -> Representation {
            let bytes = try await self.render(plan, of: recording, for: grant, trace: trace)
            return Representation(bytes, mediaType: view.mediaType, for: request, of: recording)
        }
        guard case .upload(let arrival, _) = subject else {
            return try await respond(exchange) {
                try await finder.using(subject, trace: trace, render)
            }
        }
        if let output = try plan.outputOfPrecomputed(arrival.upload.file) {
            return Representation(output.bytes, mediaType: view.mediaType, for: request)
                .response(to: request, cacheControl: "no-store")
        }
        // Each upload is stored for itself, also when its reply is known.
        let (recording, id) = (
            try await finder.recording(of: subject, trace: trace), arrival.upload.id
        )
        if let response = cached(exchange.call, grant, upload: id) { return response }
        return try await respond(exchange, upload: id) { try await render(recording) }
    }

    func answer(_ exchange: Exchange, with wave: WaveView) async throws -> Response {
        let (draw, request) = (try wave.plan(exchange.options), exchange.request)
        try exchange.options.requireAllRead()
        return try await respond(exchange) {
            Representation(try draw().bytes, mediaType: wave.mediaType, for: request)
        }
    }

    func render(_ plan: Plan, of recording: Recording, for grant: Grant, trace: Trace) async throws
        -> [UInt8]
    {
        let audio = ServedAudio(
            recording: recording, library: finder.library,
            identity: links.identity(of: recording, for: grant),
            grain: grant.grain, trace: trace)
        let output = try await trace.measure("render") { try await plan.render(audio) }
        guard let failure = output.failure else { return output.bytes }
        var problem = Problem(.checkFailed, failure)
        (problem.report, problem.headers) = (output.bytes, recording.headers)
        throw problem
    }

    private func respond(
        _ exchange: Exchange, upload: AudioID? = nil,
        _ render: @escaping @Sendable () async throws -> Representation
    ) async throws -> Response {
        let grant = exchange.grant
        // Links that expire are made anew each time, so that they last as long as was asked.
        let reply = try await replies.fill(
            ReplyCache.Key(exchange.call, grant, upload: upload),
            keeping: !exchange.options.contains(RouteOptions.linkExpires), render)
        var response = reply.response(
            to: exchange.request,
            cacheControl: policy.control(for: grant, freshUntil: reply.freshUntil))
        response.headers.append("Cache-Status", "wavecrest; fwd=miss")
        return response
    }
}
