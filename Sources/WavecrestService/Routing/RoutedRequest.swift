import WavecrestHTTP
import WavecrestOptions
import WavecrestText
import WavecrestViews

/// A request, with the route that it matched.
struct RoutedRequest: Sendable {
    let request: Request
    let route: Route
    /// The path and query as sent, less any prefix of `PUBLIC_URL`.
    let target: String
    /// The bytes of `target` that stand for `{id}` in the route's path.
    let idRange: Range<Int>?

    /// The id in the path, as it was written. Nil if the route has none.
    var id: String? {
        idRange.map {
            String(
                decoding: target.utf8.prefix($0.upperBound).dropFirst($0.lowerBound), as: UTF8.self)
        }
    }

    func query() throws(HTTPError) -> QueryParameters { try QueryParameters(request.query ?? "") }

    /// The options in the query. One that the route does not take is refused.
    func options(in table: RouteTable) throws -> Options {
        let query = try query()
        if query[RouteOptions.pin] != nil && route.method == "GET" {
            throw RouteOptions.pin.error(
                "A GET cannot pin. Use POST /v1/audio?pin=true, or PUT /v1/audio/{id}/pin.")
        }
        if query[RouteOptions.url] != nil && route.takesBody {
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
                "\(option: RouteOptions.expires) belongs inside a signature. "
                    + "To limit the life of a reply's links, use \(option: RouteOptions.linkExpires)."
            )
        }
        return options
    }

    /// A sentence for the error about an unknown option: that it may be part of an unencoded URL,
    /// or that another form of the same view takes it.
    private func hint(for name: String, _ query: QueryParameters, _ table: RouteTable)
        -> OptionMessage?
    {
        if query[RouteOptions.url]?.contains("?") == true {
            return "If it is part of the URL, percent-encode that, with each & as %26."
        }
        if [RouteOptions.live.spec, RouteOptions.last.spec].named(name) != nil {
            return "It is for a GET of peaks, peaks.events or a waveform picture, with url=."
        }
        if [RouteOptions.wait.spec].named(name) != nil {
            return "It is for peaks and waveform pictures. Other views need all of the audio."
        }
        if [RouteOptions.store.spec].named(name) != nil {
            return "It is for a request that brings audio, as its body or by url=."
        }
        let own = family(ofView: route.name)
        return table.routes
            .first { family(ofView: $0.name) == own && $0.options.named(name) != nil }
            .map { "It is an option of \($0.method) \($0.path)." }
    }
}
