import WavecrestHTTP
import WavecrestOptions

/// All that a handler knows of its request. It exists only for requests that were let in and could
/// not be answered on the event loop, and it belongs to the one task that answers.
struct RequestContext {
    let routed: RoutedRequest
    let grant: Grant
    let options: Options
    let body: RequestBody
    let trace: Trace

    /// Throws if the query has an option that the route does not take.
    init(
        _ routed: RoutedRequest, _ grant: Grant, table: RouteTable, body: RequestBody, trace: Trace
    ) throws {
        self.routed = routed
        options = try routed.options(in: table)
        self.grant = try grant.limited(by: options)
        self.body = body
        self.trace = trace
    }

    var request: Request { routed.request }

    /// A reply with `linkExpires` is not cached, since its links must last that long from now.
    var isCacheable: Bool { !options.contains(RouteOptions.linkExpires) }
}
