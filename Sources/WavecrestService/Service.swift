import Synchronization
import WavecrestAdmission
import WavecrestHTTP
import WavecrestText
import WavecrestViews
import WavecrestWeb

/// Takes every request through its route, its access check and its handler, and then adds the
/// headers, the metrics and the log line that all replies have.
final class Service: Responder {
    /// What the log and the metrics need to know of a request.
    private struct RequestRecord {
        let request: Request?
        let id: String
        let start = monotonicSeconds()
        var route: Route?
    }

    let backend: Backend
    let handlers: Handlers
    private let router: Router
    private let access: Access
    private let common: CommonHeaders
    private let metrics: Metrics
    private let log: Log
    private let logsRequests: Bool
    private let requestCount = Atomic(UInt64.random(in: 1 << 56..<1 << 59))

    /// Opens the store.
    init(_ configuration: Configuration, catalog: Catalog, log: Log) throws {
        let table = RouteTable(catalog)
        self.log = log
        logsRequests = configuration.accessLog && log.takes(.info)
        metrics = Metrics(routes: table.routes)
        router = Router(
            table, files: WebFiles(catalog).names,
            pathPrefix: configuration.publicURL?.pathPrefix ?? "")
        access = Access(configuration)
        common = CommonHeaders(configuration)
        backend = try Backend(configuration, metrics: metrics, log: log)
        handlers = Handlers(
            configuration, catalog: catalog, table: table, backend: backend, metrics: metrics)
    }

    /// Runs on the event loop.
    func respond(to request: Request) -> Disposition {
        var record = record(for: request)
        do {
            switch try router.match(request) {
            case .preflight(let methods):
                return .now(finish(CommonHeaders.preflight(of: request, methods: methods), record))
            case .routed(let routed):
                record.route = routed.route
                let grant = try access.grant(routed.route.permission, to: routed)
                if let response = try handlers.answerAtOnce(routed, grant) {
                    return .now(finish(response, record))
                }
                return .later { [record] in await self.answer(routed, grant, body: $0, record) }
            }
        } catch {
            return .now(finish(problem(error, record).response(to: request), record))
        }
    }

    /// The reply to a request that the HTTP server itself refused, such as a malformed one.
    func refusal(for error: HTTPError, request: Request?) -> Response {
        let record = record(for: request)
        return finish(problem(error, record).response(to: request), record)
    }

    private func answer(
        _ routed: RoutedRequest, _ grant: Grant, body: RequestBody, _ record: RequestRecord
    ) async
        -> Response
    {
        let start = ContinuousClock.now - .seconds(monotonicSeconds() - record.start)
        let trace =
            log.takes(.debug)
            ? Trace { [log] in log.write(.debug, $0, [("requestId", .string(record.id))] + $1) }
            : Trace()
        trace.tell(
            "request began",
            [("method", .string(routed.route.method)), ("route", .string(routed.route.path))])
        var response: Response
        do {
            response = try await Demand.$isForGuest.withValue(grant.isGuest) {
                try await handlers.answer(routed, grant, body: body, trace: trace) {
                    self.problem($0, record)
                }
            }
        } catch {
            response = problem(error, record).response(to: routed.request)
        }
        trace.note("total", since: start)
        trace.tell(
            "reply made",
            [("status", .integer(response.status))]
                + [("audio", "Audio-Id"), ("cache", "Cache-Status")].compactMap { name, header in
                    response.headers[header].map { (name, .string($0)) }
                })
        response.headers.append("Server-Timing", trace.header)
        return finish(response, record)
    }

    /// Takes the request's id from a proxy's `X-Request-Id` if there is one, so that the same id
    /// finds the request in the proxy's log and in ours.
    private func record(for request: Request?) -> RequestRecord {
        if let id = request?.headers["X-Request-Id"], (1...64).contains(id.utf8.count),
            id.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_") })
        {
            return RequestRecord(request: request, id: id)
        }
        return RequestRecord(request: request, id: nextID())
    }

    /// Fifteen hex digits: the longest string that Swift stores without allocating.
    private func nextID() -> String {
        let number = requestCount.add(1, ordering: .relaxed).newValue
        return String(unsafeUninitializedCapacity: 15) { text in
            for place in 0..<15 {
                let digit = UInt8(number >> (56 - 4 * place) & 15)
                text[place] = digit + (digit < 10 ? UInt8(ascii: "0") : UInt8(ascii: "a") - 10)
            }
            return 15
        }
    }

    /// The text of an unexpected error goes to the log only, since it may hold paths or secrets.
    private func problem(_ error: any Error, _ record: RequestRecord) -> Problem {
        if let problem = Problem(error) {
            // An option's error may quote its value, and the query has to stay out of the log.
            let reason = problem.code == .invalidOption ? "" : problem.detail
            log.write(
                .debug, "request refused",
                [
                    ("requestId", .string(record.id)), ("code", .string(problem.code.rawValue)),
                    ("reason", .string(reason)),
                ])
            return problem
        }
        log.write(
            .error, "A request failed",
            [("requestId", .string(record.id)), ("reason", .string("\(error)"))])
        var problem = Problem(
            .internal,
            "The service failed. Its log has the cause, under the request id \(record.id).")
        problem.requestID = record.id
        return problem
    }

    private func finish(_ response: consuming Response, _ record: RequestRecord) -> Response {
        common.add(to: &response.headers, for: record.request)
        response.headers.append("X-Request-Id", record.id)
        let seconds = monotonicSeconds() - record.start
        let size =
            response.status == 304 || record.request?.method == "HEAD" ? 0 : response.body.size
        metrics.count(route: record.route, status: response.status, seconds: seconds)
        metrics.sentBytes.add(size, ordering: .relaxed)
        guard logsRequests else { return response }
        log.write(
            LogLines.Access(
                id: record.id, method: record.request?.method ?? "",
                target: record.request?.target ?? "",
                status: response.status, bytes: size, seconds: seconds, peer: record.request?.peer))
        return response
    }
}

extension Response.Body {
    /// The number of bytes. A stream counts as 0, since its length is not known beforehand.
    fileprivate var size: Int {
        switch self {
        case .bytes(let bytes): bytes.count
        case .file(_, let range): range.count
        case .stream: 0
        }
    }
}
