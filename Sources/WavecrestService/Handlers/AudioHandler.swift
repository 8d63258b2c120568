import WavecrestDecoding
import WavecrestHTTP
import WavecrestOptions
import WavecrestSchemas
import WavecrestStore
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// Stores, describes, pins and removes audio.
struct AudioHandler: Sendable {
    /// The most bytes of a body such as `{"url": "…"}`.
    private static let longestJSON = 64 * 1024

    let reader: InputReader
    let resolver: AudioResolver
    let editor: StoreEditor
    let urls: URLCache
    let storage: Storage
    let links: Links

    private var store: Store { storage.store }

    /// `POST /v1/audio`, whose body is audio, or JSON that names a URL.
    func add(_ context: RequestContext) async throws -> Response {
        let cacheKey = try context.options.value(RouteOptions.cacheKey)
        let refreshes = try context.options.value(RouteOptions.refresh) ?? false
        var input = try await reader.read(context)[0]
        guard case .upload(let received, let policy) = input.reference else {
            preconditionFailure("This route has no other way to name audio than its body")
        }
        if let url = try Self.url(in: received.spooled) {
            var remote = try urls.remote(url, cacheKey: cacheKey, policy: policy, for: context.body)
            remote.refreshes = refreshes
            input.reference = .resolved(try await add(remote, tracks: input.tracks))
        } else if cacheKey != nil || refreshes {
            let name = refreshes ? RouteOptions.refresh.name : RouteOptions.cacheKey.name
            throw OptionError(name, "\(option: name) has no effect without a URL. Leave it out.")
        }
        let audio = try await resolver.withAudio(of: [input], trace: context.trace) { $0[0] }
        guard audio.isStored || policy.extent == .nothing else {
            throw Problem(
                .storeFull,
                "The store has no room for this audio. Unpin other audio, free disk space, or raise WAVECREST_STORE_BUDGET."
            )
        }
        var response = description(of: audio, context, status: audio.isNew ? 201 : 200)
        if audio.isStored {
            response.headers["Location"] = "\(links.base)/v1/audio/\(audio.record.name)"
        }
        return response
    }

    func describe(_ context: RequestContext) async throws -> Response {
        let inputs = try await reader.read(context)
        return try await resolver.withAudio(of: inputs, trace: context.trace) {
            description(of: $0[0], context)
        }
    }

    func pin(_ context: RequestContext) async throws -> Response {
        let pinning = try context.options.value(RouteOptions.pin) ?? .whatIsStored
        if pinning == .nothing { return try await unpin(context) }
        try await requireMatch(context)
        try await editor.pin(storedID(context), upTo: pinning == .summary ? .summary : .source)
        return try await describe(context)
    }

    func unpin(_ context: RequestContext) async throws -> Response {
        try await requireMatch(context)
        return description(of: ResolvedAudio(try await editor.unpin(storedID(context))), context)
    }

    func delete(_ context: RequestContext) async throws -> Response {
        try await requireMatch(context)
        try await editor.delete(storedID(context))
        return Response(status: 204, headers: ["Cache-Control": "no-store"])
    }

    func clear(_ context: RequestContext) async throws -> Response {
        guard context.request.allows(entityTag: usage(context).headers["ETag"] ?? "") else {
            throw Problem.preconditionFailed
        }
        try await editor.clear()
        return usage(context)
    }

    func usage(_ context: RequestContext) -> Response {
        let bytes = Usage(usage: store.usage).json.bytes
        return Representation(bytes, mediaType: "application/json", for: context.request)
            .response(to: context.request, cacheControl: "no-store")
    }

    private func add(_ remote: RemoteAudio, tracks: TrackSelection) async throws -> ResolvedAudio {
        let needsSource = remote.policy.extent == .source || tracks != .default
        let audio = try await urls.find(remote, needsSource: needsSource)
        // A fetch pins what it stores. Audio that was stored already still has to be pinned.
        if let pin = remote.policy.pin, let id = audio.record.id, audio.openSource == nil {
            try await editor.pin(id, upTo: max(pin, store.entry(id)?.pin ?? pin))
        }
        return audio
    }

    /// The URL that a JSON body names. Nil if the body is not JSON, and so is to be taken as audio.
    private static func url(in upload: SpooledFile) throws -> String? {
        let bytes = try upload.file.read(upTo: min(upload.size, longestJSON), at: 0)
        guard JSON.opens(bytes) else { return nil }
        let shape =
            "A JSON body here must be {\"url\": \"https://…\"} and no more. Options go in the query."
        guard upload.size <= longestJSON, case .object(let members) = try JSON(parsing: bytes),
            members.count == 1, members[0].name == "url", let url = members[0].value.asString
        else { throw Problem(.invalidRequest, shape) }
        return url
    }

    /// Throws unless `If-Match`, if there is one, has the tag of the audio's description or source.
    private func requireMatch(_ context: RequestContext) async throws {
        let id = try storedID(context)
        guard !context.request.allows(entityTag: "\"\(id)\"") else { return }
        let input = RequestedInput(input: .audio, reference: .stored(id), tracks: .default)
        let current = try await resolver.withAudio(of: [input], trace: context.trace) {
            description(of: $0[0], context).headers["ETag"] ?? ""
        }
        guard context.request.allows(entityTag: current) else { throw Problem.preconditionFailed }
    }

    /// The id in the path of a route that changes the store.
    private func storedID(_ context: RequestContext) throws(Problem) -> AudioID {
        guard case .stored(let id) = try AudioReference(id: context.routed.id ?? "") else {
            throw Problem(.forbidden, "demo is built in, and cannot be pinned or deleted.")
        }
        return id
    }

    private func description(of audio: ResolvedAudio, _ context: RequestContext, status: Int = 200)
        -> Response
    {
        let entry = audio.entryOnArrival ?? audio.record.id.flatMap(store.entry)
        let isLost = storage.hasLostSource(entry)
        let hasSource = audio.record.id == nil || entry?.hasSource == true
        let stored: StoragePolicy.Extent = hasSource ? .source : entry == nil ? .nothing : .summary
        let reply = AudioReply(
            identity: links.identity(of: audio, for: context.grant), info: audio.summarized.info,
            body: Description(
                audio: audio, stored: stored, isPinned: entry?.pin != nil && !isLost,
                hasLostSource: isLost))
        // Caches must revalidate a description, since pins and eviction change it.
        return Representation(
            reply.json.bytes, mediaType: "application/json", for: context.request, of: [audio]
        )
        .response(to: context.request, status: status, cacheControl: "private, no-cache")
    }
}
