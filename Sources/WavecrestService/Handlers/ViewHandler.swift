import WavecrestDecoding
import WavecrestHTTP
import WavecrestOptions
import WavecrestStore
import WavecrestViews

/// Answers with a view of audio, or with the decorative wave, which needs none.
struct ViewHandler: Sendable {
    private static let hit: Headers = ["Cache-Status": "wavecrest; hit"]

    let reader: InputReader
    let resolver: AudioResolver
    let renderer: ViewRenderer
    let live: LiveHandler
    let replies: ReplyCache
    let policy: CachePolicy

    /// The whole way from a request for a view to its reply.
    func answer(_ context: RequestContext, with view: any View) async throws -> Response {
        // Read the options.
        let plan = try view.sizedPlan(context.options)
        let patience = view.takesPartialAudio ? try Patience(context.options) : nil
        let liveRequest = try live.request(in: context)

        // Name the audio, receiving the body if there is one.
        var requested = try await reader.read(context, plan: plan)
        let uploads = requested.compactMap(\.reference.upload)

        // Three kinds of request end here, with a reply that is not cached: those for a live stream,
        // with precomputed amplitudes as the body, or with a `wait` that runs out.
        if let liveRequest {
            return try await live.answer(
                context, liveRequest, of: requested[0], plan: plan, mediaType: view.mediaType,
                patience: patience)
        }
        if let upload = uploads.first, try plan.takesAsPrecomputed(upload.file) {
            return try await precomputed(upload, of: requested[0], plan, view, context)
        }
        if let patience,
            let early = try await wait(for: &requested[0], patience, plan, view, context)
        {
            return early
        }
        return try await answer(context, of: requested, uploads: uploads, plan, view)
    }

    /// The rest of that way. It is a function of its own so that a request which still waits for its
    /// body holds no memory for it.
    private func answer(
        _ context: RequestContext, of requested: [RequestedInput], uploads: [SpooledFile],
        _ plan: Plan, _ view: any View
    ) async throws -> Response {
        let (request, grant, trace) = (context.request, context.grant, context.trace)

        // Get the summary of each input, uploads first. An upload is stored even if its reply is
        // cached, since it may restore an evicted source. Only now can the cache be asked, because
        // the key has the ids of the uploads.
        let inputs = try await resolver.storingUploads(of: requested, trace: trace)
        let key = ReplyCache.Key(context.routed, grant, uploads: uploads.map(\.id))
        if !uploads.isEmpty, let response = cached(key, request, grant) { return response }

        // The other inputs are loaded or fetched.
        let reply = try await resolver.withAudio(of: inputs, trace: trace) { audio in
            // Render, for as long as any client waits for this reply.
            try await fill(key, context) {
                try await renderer.render(plan, of: audio, for: grant, trace: trace) {
                    Representation($0, mediaType: view.mediaType, for: request, of: audio)
                }
            }
        }

        return fresh(reply, context)
    }

    func answer(_ context: RequestContext, with wave: WaveView) async throws -> Response {
        let request = context.request
        let draw = try wave.plan(context.options)
        try context.options.requireAllRead()
        let demand = ReplySize(of: wave, context.options).demand(for: nil)
        let trace = context.trace
        let reply = try await fill(ReplyCache.Key(context.routed, context.grant), context) {
            try await renderer.compute(demand, trace: trace) { _ in
                Representation(try draw().bytes, mediaType: wave.mediaType, for: request)
            }
        }
        return fresh(reply, context)
    }

    /// The reply from the cache, if it is there. For a GET this runs on the event loop, so it must
    /// not block, and allocates as little as it can.
    func cached(_ key: ReplyCache.Key, _ request: Request, _ grant: Grant) -> Response? {
        guard let reply = replies[key] else { return nil }
        var response = reply.response(
            to: request, cacheControl: policy.control(for: grant, freshUntil: reply.freshUntil))
        response.headers.append(contentsOf: Self.hit)
        return response
    }

    /// Draws the amplitudes as they are. Nothing is stored.
    private func precomputed(
        _ upload: SpooledFile, of input: RequestedInput, _ plan: Plan, _ view: any View,
        _ context: RequestContext
    ) async throws -> Response {
        guard input.tracks == .default else { throw input.input.precomputedTrackError }
        let (request, trace) = (context.request, context.trace)
        let demand = plan.size.demand(forPrecomputedBytes: upload.size)
        let reply = try await context.body.whileClientWaits {
            try await renderer.compute(demand, trace: trace) { _ in
                let bytes = try await plan.outputOfPrecomputed(upload.file)?.bytes ?? []
                return Representation(bytes, mediaType: view.mediaType, for: request)
            }
        }
        return reply.response(to: request, cacheControl: "no-store")
    }

    /// Resolves `input`. If that takes too long, it returns a reply of what is known by then.
    private func wait(
        for input: inout RequestedInput, _ patience: Patience, _ plan: Plan, _ view: any View,
        _ context: RequestContext
    ) async throws -> Response? {
        switch try await resolver.resolve(input, within: patience, trace: context.trace) {
        case .whole(let resolved):
            input = resolved
            return nil
        case .partial(let progress):
            var audio = PartialAudio(progress.known, grain: context.grant.grain)
            audio.progress = (progress.stage.rawValue, min(progress.fraction, 1))
            return try await renderer.partialResponse(
                plan, of: audio, mediaType: view.mediaType, context)
        }
    }

    private func fill(
        _ key: ReplyCache.Key, _ context: RequestContext,
        _ render: @escaping @Sendable () async throws -> Representation
    ) async throws -> Representation {
        try await context.body.whileClientWaits { [isCacheable = context.isCacheable] in
            try await replies.fill(key, keeping: isCacheable, render)
        }
    }

    private func fresh(_ reply: Representation, _ context: RequestContext) -> Response {
        var response = reply.response(
            to: context.request,
            cacheControl: policy.control(for: context.grant, freshUntil: reply.freshUntil))
        response.headers.append("Cache-Status", "wavecrest; fwd=miss")
        return response
    }
}
