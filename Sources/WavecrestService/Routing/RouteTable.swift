import WavecrestOptions
import WavecrestViews

/// What the forms of one view share: `peaks`, for `peaks.dat` and `peaks.events` too.
package func family(ofView name: String) -> String { String(name.prefix { $0 != "." }) }

/// Every route of the service.
package struct RouteTable: Sendable {
    private(set) var routes: [Route] = []
    /// The views that audio has, for links and tokens.
    package private(set) var viewNames: [String] = []

    package init(_ catalog: Catalog) {
        for view in catalog.views { addView(.view(view), Route.Terms(view), takesBody: true) }
        var events = Route.Terms(catalog.peaks)
        (events.name, events.mediaType) = ("peaks.events", "text/event-stream")
        events.purpose =
            "Progress events, and then the JSON of peaks as a loaded event, or a failed one."
        addView(.events, events, takesBody: true)
        addView(
            .source,
            .init(
                name: "source", purpose: "The stored bytes, for playback. Takes Range.",
                mediaType: "*/*"))
        addView(
            .embed,
            .init(
                name: "embed", purpose: "A page that holds the player, for an iframe.",
                mediaType: "text/html", options: [OptionSpec](of: [catalog.svg, catalog.png])))
        for wave in catalog.waves {
            add("GET", "/v1/\(wave.name)", .anyone, .wave(wave), .init(wave))
        }

        let (json, links) = ("application/json", RouteOptions.linkExpires.spec)
        add(
            "POST", "/v1/audio", .upload, .store,
            "Stores the body, or the audio at the JSON's url.", json,
            [RouteOptions.store.spec, RouteOptions.pin.spec, RouteOptions.cacheKey.spec, links])
        add("GET", "/v1/audio/{id}", .inspect, .describe, "Describes stored audio.", json, [links])
        add(
            "DELETE", "/v1/audio/{id}", .administer, .delete,
            "Removes the audio, its pin, its URLs and all that was derived from it.")
        add(
            "PUT", "/v1/audio/{id}/pin", .administer, .pin, "Exempts what is stored from eviction.",
            json, [RouteOptions.pin.spec, links])
        add(
            "DELETE", "/v1/audio/{id}/pin", .administer, .unpin, "Lets the audio be evicted again.",
            json, [links])
        add("GET", "/v1/cache", .inspect, .usage, "How full the store is.", json)
        add("DELETE", "/v1/cache", .administer, .clear, "Removes all that is not pinned.", json)
        add("GET", "/healthz", .anyone, .health, "Whether the service is alive.", json)
        add("GET", "/readyz", .anyone, .readiness, "Whether the service wants requests.", json)
        add("GET", "/metrics", .inspect, .metrics, "Figures for Prometheus.", "text/plain")
        add("GET", "/", .anyone, .file("index.html"), "The playground.", "text/html")
        add(
            "GET", "/player.js", .anyone, .file("player.js"), "The player component.",
            "text/javascript")
        add(
            "GET", "/openapi.yaml", .anyone, .file(OpenAPI.fileName), "This description.",
            "application/yaml")
    }

    /// The three ways to name the audio.
    private mutating func addView(
        _ action: Route.Action, _ terms: Route.Terms, takesBody: Bool = false
    ) {
        viewNames.append(terms.name)
        let reading = terms.adding(
            [RouteOptions.linkExpires.spec] + RouteOptions.credentials.map(\.spec))
        let byURL = [RouteOptions.url.spec, RouteOptions.cacheKey.spec, RouteOptions.store.spec]
        add("GET", "/v1/\(terms.name)", .view(terms.name), action, reading.adding(byURL))
        let uploading = terms.adding([
            RouteOptions.linkExpires.spec, RouteOptions.store.spec, RouteOptions.pin.spec,
        ])
        for method in takesBody ? ["POST", "PUT"] : [] {
            add(method, "/v1/\(terms.name)", .upload, action, uploading)
        }
        add("GET", "/v1/audio/{id}/\(terms.name)", .view(terms.name), action, reading)
    }

    private mutating func add(
        _ method: String, _ path: String, _ permission: Permission, _ action: Route.Action,
        _ purpose: String,
        _ mediaType: String? = nil, _ options: [OptionSpec] = []
    ) {
        add(
            method, path, permission, action,
            .init(
                name: "\(method) \(path)", purpose: purpose, mediaType: mediaType, options: options)
        )
    }

    private mutating func add(
        _ method: String, _ path: String, _ permission: Permission, _ action: Route.Action,
        _ terms: Route.Terms
    ) {
        routes.append(Route(index: routes.count, method, path, permission, action, terms))
    }
}
