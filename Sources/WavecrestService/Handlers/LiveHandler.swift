import WavecrestDecoding
import WavecrestHTTP
import WavecrestText
import WavecrestViews

/// Answers a request that has `live=true`.
struct LiveHandler: Sendable {
    /// How long a request without `wait` waits for a stream's first sound.
    private static let defaultPatience = Duration.seconds(10)
    /// The least time between two events.
    private static let eventInterval = Duration.milliseconds(200)

    let streams: LiveStreams
    let renderer: ViewRenderer

    /// Nil if the request is not for a live stream. Call it before the inputs are read.
    func request(in context: RequestContext) throws -> LiveRequest? {
        guard context.routed.route.options.named(RouteOptions.live.name) != nil else { return nil }
        return try LiveRequest(context.options, history: streams.history)
    }

    /// A view of what is known now.
    func answer(
        _ context: RequestContext, _ live: LiveRequest, of input: RequestedInput, plan: Plan,
        mediaType: String, patience: Patience?
    ) async throws -> Response {
        let stream = streams.watch(input.remote, tracks: input.tracks)
        let deadline = patience?.deadline ?? .now + Self.defaultPatience
        let known = try await context.body.whileClientWaits {
            try await stream.known(reaching: patience?.end, by: deadline)
        }
        return try await renderer.partialResponse(
            plan, of: audio(known, of: stream, live, context.grant), mediaType: mediaType, context)
    }

    /// Sends the peaks as a `progress` event whenever they have changed. The last event is `loaded`
    /// if a playlist has ended, and else `failed`.
    func send(
        _ plan: Plan, _ live: LiveRequest, of input: RequestedInput, grant: Grant,
        to events: EventStream
    ) async throws {
        let (stream, changes) = streams.listen(to: input.remote, tracks: input.tracks)
        @Sendable func peaks() async throws -> [JSON.Member]? {
            guard let known = try stream.known else { return nil }
            let output = try await renderer.render(plan, of: audio(known, of: stream, live, grant))
            if case .object(let members) = output.result?.json {
                return members
            } else {
                return nil
            }
        }
        try await withThrowingTaskGroup { group in
            group.addTask {
                for await _ in changes {
                    guard let members = try await peaks() else { continue }
                    try await events.send(
                        "progress", .object([("stage", .string("live"))] + members))
                    try await Task.sleep(for: Self.eventInterval)
                }
                try Task.checkCancellation()
                guard let members = try await peaks() else {
                    throw Problem(.noAudio, "The playlist has ended without any sound.")
                }
                try await events.send("loaded", .object(members))
            }
            if let expires = grant.expires {
                group.addTask {
                    try await Task.sleep(for: .seconds(min(expires - unixTime(), 1 << 30)))
                    throw Problem(
                        .signatureExpired, "The token or signature has expired. Ask for a new one.")
                }
            }
            defer { group.cancelAll() }
            try await group.next()
        }
    }

    private func audio(
        _ known: KnownAudio?, of stream: LiveStream, _ live: LiveRequest, _ grant: Grant
    ) -> PartialAudio {
        var audio = PartialAudio(
            known, liveSeconds: live.last ?? Double(streams.history), grain: grant.grain)
        audio.hasEnded = stream.hasEnded
        return audio
    }
}

extension RequestedInput {
    fileprivate var remote: RemoteAudio {
        guard case .remote(let remote) = reference else {
            preconditionFailure("Only the routes that name a URL take the option live")
        }
        return remote
    }
}
