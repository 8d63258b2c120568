import WavecrestHTTP
import WavecrestOptions
import WavecrestStore
import WavecrestText
import WavecrestViews

/// A request that has found its route.
struct Call: Sendable {
    let request: Request
    let route: Route
    /// The path and query as sent, less any prefix of `PUBLIC_URL`.
    let target: String
    /// The bytes of `target` that stand for `{id}` in the route's path.
    let idRange: Range<Int>?

    var id: String? {
        idRange.map {
            String(
                decoding: target.utf8.prefix($0.upperBound).dropFirst($0.lowerBound), as: UTF8.self)
        }
    }

    var namesDemo: Bool { id == DemoAudio.id }

    /// What a token has to be made for. An id may be written in either case.
    func tokenSubject(url: String?) -> String { id?.lowercased() ?? url ?? "" }

    func query() throws(HTTPError) -> Parameters { try Parameters(request.query ?? "") }

    /// The options given, held against the route's table.
    func options(in table: RouteTable) throws -> Options {
        let query = try query()
        if query[RouteOptions.pin] != nil && route.method == "GET" {
            throw RouteOptions.pin.error(
                "A GET cannot pin. Use POST /v1/audio?pin=true, or PUT /v1/audio/{id}/pin.")
        }
        if query[RouteOptions.url] != nil && route.permission == .upload {
            throw RouteOptions.url.error(
                "Here the body is the audio. For a URL use GET, or POST {\"url\": \"…\"} to /v1/audio."
            )
        }
        if let name = query.pairs.first(where: { route.options.named($0.name) == nil })?.name {
            throw Options.unknown(
                name, in: route.options, owner: route.name, hint: hint(for: name, query, table))
        }
        let options = try Options(query.pairs, table: route.options, owner: route.name)
        for credential in RouteOptions.credentials { _ = try options.value(credential) }
        if options.contains(RouteOptions.expires) && !options.contains(RouteOptions.signature) {
            throw RouteOptions.expires.error(
                "expires belongs inside a signature. To limit the life of a reply's links, use linkExpires."
            )
        }
        return options
    }

    /// What there is to say of an unknown option, besides which name is nearest.
    private func hint(for name: String, _ query: Parameters, _ table: RouteTable) -> OptionMessage?
    {
        if query[RouteOptions.url]?.contains("?") == true {
            return "If it is part of the URL, percent-encode that, with each & as %26."
        }
        let own = family(ofView: route.name)
        return table.routes
            .first { family(ofView: $0.name) == own && $0.options.named(name) != nil }
            .map { "It is one of \($0.method) \($0.path)." }
    }

    func storedID() throws(Problem) -> AudioID {
        if let stored = id.flatMap({ AudioID(hex: $0) }) { return stored }
        guard !namesDemo else {
            throw Problem(.forbidden, "demo is built in, and cannot be pinned or deleted.")
        }
        throw Problem(
            .notFound,
            "\(quoted(id ?? "")) is not an id. An id is the file's SHA-256, as 64 hex digits, or demo."
        )
    }
}
