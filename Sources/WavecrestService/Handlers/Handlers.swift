import WavecrestHTTP
import WavecrestViews
import WavecrestWeb

/// Gives each request that was let in to the handler of its route.
final class Handlers: Sendable {
    private static let timingOfAHit: Headers = ["Server-Timing": "cache;desc=hit"]

    private let table: RouteTable
    private let status: StatusHandler
    private let views: ViewHandler
    private let events: EventHandler
    private let source: SourceHandler
    private let embed: EmbedHandler
    private let audio: AudioHandler
    private let files: FileHandler

    init(
        _ configuration: Configuration, catalog: Catalog, table: RouteTable, backend: Backend,
        metrics: Metrics
    ) {
        let reader = backend.reader
        let resolver = backend.resolver
        let links = Links(configuration, table: table)
        let policy = CachePolicy(maxAge: configuration.cacheMaxAge)
        let renderer = ViewRenderer(
            sources: backend.sources, derived: backend.derived, jobs: backend.jobs,
            covers: CoverFetcher(configuration, jobs: backend.jobs, admission: backend.admission),
            links: links,
            admission: backend.admission)
        self.table = table
        status = StatusHandler(
            metrics: metrics, storage: backend.storage, incidents: backend.incidents,
            jobs: backend.jobs, spooler: backend.spooler,
            replies: backend.replies, admission: backend.admission)
        let live = LiveHandler(streams: backend.streams, renderer: renderer)
        views = ViewHandler(
            reader: reader, resolver: resolver, renderer: renderer, live: live,
            replies: backend.replies,
            policy: policy)
        events = EventHandler(
            reader: reader, resolver: resolver, renderer: renderer, live: live, peaks: catalog.peaks
        )
        source = SourceHandler(
            reader: reader, resolver: resolver, sources: backend.sources, policy: policy)
        embed = EmbedHandler(
            reader: reader, resolver: resolver, policy: policy, catalog: catalog,
            publicURL: configuration.publicURL, signer: configuration.signer,
            maxPixels: configuration.maxPixels)
        audio = AudioHandler(
            reader: reader, resolver: resolver, editor: backend.editor, urls: backend.urls,
            storage: backend.storage, links: links)
        files = FileHandler(WebFiles(catalog), table: table)
    }

    /// Makes `/readyz` fail from now on.
    func beginStopping() { status.beginStopping() }

    /// The reply, if the event loop can give it without blocking. Nil if it needs a task.
    func answerAtOnce(_ routed: RoutedRequest, _ grant: Grant) throws -> Response? {
        switch routed.route.action {
        case .view, .wave:
            guard routed.request.isRead,
                var response = views.cached(ReplyCache.Key(routed, grant), routed.request, grant)
            else { return nil }
            response.headers.append(contentsOf: Self.timingOfAHit)
            return response
        case .health: return status.health()
        case .readiness: return try status.readiness()
        case .metrics: return status.figures()
        default: return nil
        }
    }

    /// `problem` words an error that comes after the reply has begun, which only a stream can have.
    func answer(
        _ routed: RoutedRequest, _ grant: Grant, body: RequestBody, trace: Trace,
        problem: @escaping @Sendable (any Error) -> Problem
    ) async throws -> Response {
        // A file's query is not checked, since the playground keeps its own state there.
        if case .file(let name) = routed.route.action {
            return files.answer(routed.request, with: name)
        }
        let context = try RequestContext(routed, grant, table: table, body: body, trace: trace)
        return switch routed.route.action {
        case .view(let view): try await views.answer(context, with: view)
        case .wave(let wave): try await views.answer(context, with: wave)
        case .events: try await events.answer(context, problem: problem)
        case .source: try await source.answer(context)
        case .embed: try await embed.answer(context)
        case .add: try await audio.add(context)
        case .describe: try await audio.describe(context)
        case .delete: try await audio.delete(context)
        case .pin: try await audio.pin(context)
        case .unpin: try await audio.unpin(context)
        case .usage: audio.usage(context)
        case .clear: try await audio.clear(context)
        case .file, .health, .readiness, .metrics: preconditionFailure("answered before")
        }
    }
}
