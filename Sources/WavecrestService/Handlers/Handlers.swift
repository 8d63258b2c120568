import WavecrestHTTP
import WavecrestViews
import WavecrestWeb

/// Gives each call that was let in to the handler of its route.
struct Handlers: Sendable {
    /// Short, since the player's modules must be of one version.
    private static let fileCaching = "public, max-age=600"
    private static let timingOfAHit: Headers = ["Server-Timing": "cache;desc=hit"]

    let status: StatusHandler
    private let table: RouteTable
    private let webFiles: WebFiles
    private let views: ViewHandler
    private let events: EventHandler
    private let source: SourceHandler
    private let embed: EmbedHandler
    private let audio: AudioHandler
    private let files = LRUCache<String, Representation>(budget: .max)

    init(
        _ configuration: Configuration, catalog: Catalog, table: RouteTable, library: Library,
        metrics: Metrics
    ) {
        let finder = Finder(configuration, library: library, metrics: metrics)
        let links = Links(configuration, views: table.viewNames)
        let policy = CachePolicy(maxAge: configuration.cacheMaxAge)
        self.table = table
        webFiles = WebFiles(catalog)
        status = StatusHandler(finder: finder, metrics: metrics)
        views = ViewHandler(finder: finder, links: links, policy: policy)
        events = EventHandler(views: views, peaks: catalog.peaks)
        source = SourceHandler(finder: finder, policy: policy)
        embed = EmbedHandler(
            finder: finder, links: links, policy: policy, catalog: catalog,
            maxPixels: configuration.maxPixels)
        audio = AudioHandler(finder: finder, links: links)
    }

    /// What the event loop can answer by itself.
    func answerAtOnce(_ call: Call, _ grant: Grant) throws -> Response? {
        switch call.route.action {
        case .view, .wave:
            guard call.request.isRead, var response = views.cached(call, grant) else { return nil }
            response.headers.append(contentsOf: Self.timingOfAHit)
            return response
        case .health: return status.health()
        case .readiness: return try status.readiness()
        case .metrics: return status.figures()
        default: return nil
        }
    }

    func answer(
        _ call: Call, _ grant: Grant, body: RequestBody, trace: Trace,
        problem: @escaping @Sendable (any Error) -> Problem
    ) async throws -> Response {
        // A page's query is its own state, and none of our options.
        if case .file(let name) = call.route.action { return file(name, for: call.request) }
        let exchange = try Exchange(call, grant, table: table, body: body, trace: trace)
        return switch call.route.action {
        case .view(let view): try await views.answer(exchange, with: view)
        case .wave(let wave): try await views.answer(exchange, with: wave)
        case .events: try await events.answer(exchange, problem: problem)
        case .source: try await source.answer(exchange)
        case .embed: try await embed.answer(exchange)
        case .store: try await audio.store(exchange)
        case .describe: try await audio.describe(exchange)
        case .delete: try await audio.delete(exchange)
        case .pin: try await audio.pin(exchange)
        case .unpin: try await audio.unpin(exchange)
        case .usage: audio.usage(exchange)
        case .clear: try await audio.clear(exchange)
        case .file, .health, .readiness, .metrics: preconditionFailure("answered before")
        }
    }

    private func file(_ name: String, for request: Request) -> Response {
        let key = "\(name) \(request.acceptsGzip)"
        let file =
            files[key]
            ?? Representation(
                name == OpenAPI.fileName
                    ? Array(OpenAPI(table).yaml.utf8) : webFiles.bytes(of: name),
                mediaType: WebFiles.mediaType(of: name), for: request)
        files.insert(file, for: key)
        return file.response(to: request, cacheControl: Self.fileCaching)
    }
}
