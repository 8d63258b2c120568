import WavecrestOptions
import WavecrestSchemas
import WavecrestViews

/// Every route of the service. The router, the metrics and openapi.yaml are all made from it.
package struct RouteTable: Sendable {
    private(set) var routes: [Route] = []
    /// The names that a token can list: the catalog's views, `peaks.events`, `source` and `embed`.
    package private(set) var viewNames: [String] = []
    /// Those of `viewNames` that need only one audio, and so can be linked to from a reply.
    private(set) var linkedViewNames: [String] = []

    package init(_ catalog: Catalog) {
        addViews(of: catalog)
        addStoreRoutes()
        add("GET", "/healthz", .anyone, .health, "Whether the service is alive.", Health.self)
        add(
            "GET", "/readyz", .anyone, .readiness, "Whether the service wants requests.",
            Health.self)
        add("GET", "/metrics", .inspect, .metrics, "Figures for Prometheus.", "text/plain")
        add("GET", "/", .anyone, .file("index.html"), "The playground.", "text/html")
        add(
            "GET", "/player.js", .anyone, .file("player.js"), "The player component.",
            "text/javascript")
        add(
            "GET", "/openapi.yaml", .anyone, .file(OpenAPI.fileName), "This description.",
            "application/yaml")
    }

    private mutating func addViews(of catalog: Catalog) {
        let live = [RouteOptions.live.spec, RouteOptions.last.spec]
        for view in catalog.views {
            let isEarly = view.takesPartialAudio
            addView(
                .view(view),
                Route.Interface(view: view).adding(isEarly ? [RouteOptions.wait.spec] : []),
                takesBody: true, byURL: isEarly ? live : [])
        }

        var events = Route.Interface(view: catalog.peaks)
        events.name = "peaks.events"
        events.purpose =
            "Progress events, and then the JSON of peaks as a loaded event, or a failed one."
        events.mediaType = "text/event-stream"
        events.schema = { nil }
        addView(.events, events, takesBody: true, byURL: live)

        let source = Route.Interface(
            name: "source", purpose: "The stored bytes, for playback. Takes Range.",
            mediaType: "*/*")
        addView(.source, source)

        let embed = Route.Interface(
            name: "embed", purpose: "A page that holds the player, for an iframe.",
            mediaType: "text/html",
            options: [OptionSpec](of: [catalog.svg, catalog.png]) + EmbedHandler.options
                + InputOptions.audio.specs)
        addView(.embed, embed)

        for wave in catalog.waves {
            add("GET", "/v1/\(wave.name)", .anyone, .wave(wave), Route.Interface(wave))
        }
    }

    private mutating func addStoreRoutes() {
        let description = AudioReply<Description>.self
        let linkExpires = RouteOptions.linkExpires.spec
        let track = InputOptions.audio.track.spec
        add(
            "POST", "/v1/audio", .upload, .add, "Stores the body, or the audio at the JSON's url.",
            description,
            [
                RouteOptions.store.spec, RouteOptions.pin.spec, RouteOptions.cacheKey.spec,
                RouteOptions.refresh.spec, linkExpires, track,
            ])
        add(
            "GET", "/v1/audio/{id}", .inspect, .describe, "Describes stored audio.", description,
            [linkExpires, track])
        add(
            "DELETE", "/v1/audio/{id}", .administer, .delete,
            "Removes the audio, its pin, its URLs and all that was derived from it.", nil)
        add(
            "PUT", "/v1/audio/{id}/pin", .administer, .pin, "Exempts what is stored from eviction.",
            description, [RouteOptions.pin.spec, linkExpires])
        add(
            "DELETE", "/v1/audio/{id}/pin", .administer, .unpin, "Lets the audio be evicted again.",
            description, [linkExpires])
        add("GET", "/v1/cache", .inspect, .usage, "How full the store is.", Usage.self)
        add(
            "DELETE", "/v1/cache", .administer, .clear, "Removes all that is not pinned.",
            Usage.self)
    }

    /// Adds a view's routes, one for each way to name its audio: by URL, in the body, and by id.
    private mutating func addView(
        _ action: Route.Action, _ interface: Route.Interface, takesBody: Bool = false,
        byURL urlOptions: [OptionSpec] = []
    ) {
        let name = interface.name
        if action.view?.revealsSamples != true { viewNames.append(name) }
        if interface.inputs.count == 1 { linkedViewNames.append(name) }

        let byID = interface.adding(
            [RouteOptions.linkExpires.spec] + RouteOptions.credentials.map(\.spec))
        let byURL = byID.adding(
            [
                RouteOptions.url.spec, RouteOptions.cacheKey.spec, RouteOptions.store.spec,
            ] + urlOptions)
        let byBody = interface.adding([
            RouteOptions.linkExpires.spec, RouteOptions.store.spec, RouteOptions.pin.spec,
        ])
        add("GET", "/v1/\(name)", .view(name), action, byURL)
        for method in takesBody ? ["POST", "PUT"] : [] {
            add(method, "/v1/\(name)", .upload, action, byBody)
        }
        add("GET", "/v1/audio/{id}/\(name)", .view(name), action, byID)
    }

    /// Adds a route that answers with the JSON of a `Result`.
    private mutating func add<Result: JSONEncodable>(
        _ method: String, _ path: String, _ permission: Permission, _ action: Route.Action,
        _ purpose: String, _: Result.Type, _ options: [OptionSpec] = []
    ) {
        let interface = Route.Interface(
            name: "\(method) \(path)", purpose: purpose, mediaType: "application/json",
            options: options, schema: { Result.encoding.schema })
        add(method, path, permission, action, interface)
    }

    /// Adds a route that takes no options and does not answer in JSON.
    private mutating func add(
        _ method: String, _ path: String, _ permission: Permission, _ action: Route.Action,
        _ purpose: String, _ mediaType: String?
    ) {
        let interface = Route.Interface(
            name: "\(method) \(path)", purpose: purpose, mediaType: mediaType)
        add(method, path, permission, action, interface)
    }

    private mutating func add(
        _ method: String, _ path: String, _ permission: Permission, _ action: Route.Action,
        _ interface: Route.Interface
    ) {
        routes.append(Route(index: routes.count, method, path, permission, action, interface))
    }
}
