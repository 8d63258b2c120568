import Synchronization
import WavecrestHTTP
import WavecrestText
import WavecrestViews
import WavecrestWeb

/// The way of every request: route, access, handler, and then what all replies have in common.
final class Service: Responder {
    /// What is known of a request before it is answered.
    private struct Receipt {
        let request: Request?
        let id: String
        let start = ContinuousClock.now
        var route: Route?
    }

    let library: Library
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
        (self.log, logsRequests, metrics) = (
            log, configuration.accessLog, Metrics(routes: table.routes)
        )
        router = Router(
            table, files: WebFiles(catalog).names,
            pathPrefix: configuration.publicURL?.pathPrefix ?? "")
        (access, common) = (Access(configuration), CommonHeaders(configuration))
        library = try Library(configuration, metrics: metrics, log: log)
        handlers = Handlers(
            configuration, catalog: catalog, table: table, library: library, metrics: metrics)
    }

    func respond(to request: Request) -> Disposition {
        var receipt = receipt(for: request)
        do {
            switch try router.match(request) {
            case .preflight(let methods):
                return .now(finish(CommonHeaders.preflight(of: request, methods: methods), receipt))
            case .call(let call):
                receipt.route = call.route
                let grant = try access.grant(call.route.permission, to: call)
                if let response = try handlers.answerAtOnce(call, grant) {
                    return .now(finish(response, receipt))
                }
                return .later { [receipt] in await self.answer(call, grant, body: $0, receipt) }
            }
        } catch {
            return .now(finish(problem(error, receipt).response(to: request), receipt))
        }
    }

    func refusal(for error: HTTPError, request: Request?) -> Response {
        let receipt = receipt(for: request)
        return finish(problem(error, receipt).response(to: request), receipt)
    }

    private func answer(_ call: Call, _ grant: Grant, body: RequestBody, _ receipt: Receipt) async
        -> Response
    {
        let trace = Trace()
        var response: Response
        do {
            response = try await handlers.answer(call, grant, body: body, trace: trace) {
                self.problem($0, receipt)
            }
        } catch {
            response = problem(error, receipt).response(to: call.request)
        }
        trace.note("total", since: receipt.start)
        response.headers.append("Server-Timing", trace.header)
        return finish(response, receipt)
    }

    /// A proxy's id is kept, so that one id finds the request in both logs.
    private func receipt(for request: Request?) -> Receipt {
        if let id = request?.headers["X-Request-Id"], (1...64).contains(id.utf8.count),
            id.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_") })
        {
            return Receipt(request: request, id: id)
        }
        return Receipt(request: request, id: nextID())
    }

    /// Fifteen hex digits, which a string holds with no allocation.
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

    private func problem(_ error: any Error, _ receipt: Receipt) -> Problem {
        if let problem = Problem(error) { return problem }
        log.write(
            .error, "A request failed",
            [("requestId", .string(receipt.id)), ("reason", .string("\(error)"))])
        var problem = Problem(
            .internal,
            "The service failed. Its log has the cause, under the request id \(receipt.id).")
        problem.members = [("requestId", .string(receipt.id))]
        return problem
    }

    private func finish(_ response: consuming Response, _ receipt: Receipt) -> Response {
        common.add(to: &response.headers, for: receipt.request)
        response.headers.append("X-Request-Id", receipt.id)
        let seconds = (ContinuousClock.now - receipt.start).seconds
        let size =
            response.status == 304 || receipt.request?.method == "HEAD" ? 0 : response.body.size
        metrics.count(route: receipt.route, status: response.status, seconds: seconds)
        metrics.sentBytes.add(size, ordering: .relaxed)
        guard logsRequests else { return response }
        // The query stays out, since it may hold signatures and the secrets of URLs.
        log.write(
            .info, "request",
            [
                ("requestId", .string(receipt.id)),
                ("method", Self.logged(receipt.request?.method[...])),
                ("path", Self.logged(receipt.request?.path)),
                ("status", .integer(response.status)),
                ("bytes", .integer(size)), ("milliseconds", .number(seconds * 1000, decimals: 2)),
                ("peer", .string(receipt.request?.peer.host ?? "")),
            ])
        return response
    }

    /// Cut short, since the log bounds only the number of lines that wait to be written.
    private static func logged(_ text: Substring?) -> JSON {
        .string(String(decoding: (text ?? "").utf8.prefix(256), as: UTF8.self))
    }
}

extension Response.Body {
    /// A stream's is not known beforehand.
    fileprivate var size: Int {
        switch self {
        case .bytes(let bytes): bytes.count
        case .file(_, let range): range.count
        case .stream: 0
        }
    }
}
