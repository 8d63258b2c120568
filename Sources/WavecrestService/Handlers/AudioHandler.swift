import WavecrestHTTP
import WavecrestStore
import WavecrestText
import WavecrestViews

/// Stores, describes, pins and removes audio.
struct AudioHandler: Sendable {
    private static let longestJSON = 64 * 1024

    let finder: Finder
    let links: Links

    private var library: Library { finder.library }

    func store(_ exchange: Exchange) async throws -> Response {
        let (storing, cacheKey) = (
            try finder.storing(exchange.options), try exchange.options.value(RouteOptions.cacheKey)
        )
        let arrival = try await exchange.trace.measure("receive") {
            try await finder.intake.receive(exchange.body, of: exchange.request)
        }
        let recording: Recording
        if let url = try Self.url(in: arrival.upload) {
            recording = try await store(
                finder.urls.remote(url, cacheKey: cacheKey, storing: storing))
        } else {
            guard cacheKey == nil else {
                throw RouteOptions.cacheKey.error(
                    "cacheKey has no effect without a URL. Leave it out.")
            }
            recording = try await finder.recording(
                of: .upload(arrival, storing), trace: exchange.trace)
        }
        guard recording.isKept || storing.extent == .nothing else {
            throw Problem(
                .storeFull,
                "The store has no room for this audio. Unpin other audio, free disk space, or raise WAVECREST_STORE_BUDGET."
            )
        }
        var response = description(of: recording, exchange, status: recording.isNew ? 201 : 200)
        if recording.isKept {
            response.headers["Location"] = "\(links.base)/v1/audio/\(recording.name)"
        }
        return response
    }

    func describe(_ exchange: Exchange) async throws -> Response {
        description(
            of: try await finder.recording(of: finder.subject(of: exchange), trace: exchange.trace),
            exchange)
    }

    func pin(_ exchange: Exchange) async throws -> Response {
        let pinning = try exchange.options.value(RouteOptions.pin) ?? .whatIsStored
        if pinning == .nothing { return try await unpin(exchange) }
        try await library.pin(
            exchange.call.storedID(), upTo: pinning == .summary ? .summary : .source)
        return try await describe(exchange)
    }

    func unpin(_ exchange: Exchange) async throws -> Response {
        description(of: try await library.unpin(exchange.call.storedID()), exchange)
    }

    func delete(_ exchange: Exchange) async throws -> Response {
        try await library.delete(exchange.call.storedID())
        return Response(status: 204, headers: ["Cache-Control": "no-store"])
    }

    func clear(_ exchange: Exchange) async throws -> Response {
        try await library.clear()
        return usage(exchange)
    }

    func usage(_ exchange: Exchange) -> Response {
        let usage = library.store.usage
        let json: JSON = [
            "bytes": .integer(usage.bytes), "budget": usage.budget.map(JSON.integer) ?? .null,
            "entries": .integer(usage.entries), "pinnedBytes": .integer(usage.pinnedBytes),
        ]
        return Representation(json.bytes, mediaType: "application/json", for: exchange.request)
            .response(to: exchange.request, cacheControl: "no-store")
    }

    private func store(_ remote: RemoteAudio) async throws -> Recording {
        let recording = try await finder.urls.find(
            remote, needsSource: remote.storing.extent == .source)
        // If it was not fetched anew, nothing has pinned it yet.
        if let pin = remote.storing.pin, let id = recording.id, recording.file == nil {
            try await library.pin(id, upTo: max(pin, library.store.entry(id)?.pin ?? pin))
        }
        return recording
    }

    /// Nil if the body is not JSON.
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

    private func description(of recording: Recording, _ exchange: Exchange, status: Int = 200)
        -> Response
    {
        let (info, entry) = (recording.summarized.info, recording.id.flatMap(library.store.entry))
        let extent: Storing.Extent =
            recording.id == nil || entry?.hasSource == true
            ? .source : entry == nil ? .nothing : .summary
        let json = JSON(
            describing: info, identity: links.identity(of: recording, for: exchange.grant),
            [
                ("frames", .integer(info.frames)), ("format", .string(info.format)),
                ("bytes", .integer(recording.sourceSize)),
                ("stored", .string(extent.rawValue)), ("pinned", .bool(entry?.pin != nil)),
            ])
        // It changes with pins and eviction.
        return Representation(
            json.bytes, mediaType: "application/json", for: exchange.request, of: recording
        )
        .response(to: exchange.request, status: status, cacheControl: "private, no-cache")
    }
}
