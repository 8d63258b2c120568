import WavecrestHTTP

/// The headers on every reply: CORS, and what caches must tell apart.
struct CommonHeaders: Sendable {
    /// The wildcard covers all of them, but for clients that do not know it.
    private static let exposed = "Audio-Id, Audio-Warnings, ETag, *"

    private let origins: Origins
    /// All that does not depend on the request.
    private var fixed: Headers = ["X-Content-Type-Options": "nosniff"]

    init(_ configuration: Configuration) {
        origins = configuration.corsOrigins
        if configuration.signer != nil { fixed.append("Vary", "Authorization") }
        fixed.append(contentsOf: origins == .any ? Self.opening(to: "*") : ["Vary": "Origin"])
    }

    func add(to headers: inout Headers, for request: Request?) {
        headers.append(contentsOf: fixed)
        guard origins != .any, let origin = request?.headers["Origin"], origins.contains(origin)
        else { return }
        headers.append(contentsOf: Self.opening(to: origin))
    }

    private static func opening(to origin: String) -> Headers {
        [
            "Access-Control-Allow-Origin": origin, "Access-Control-Expose-Headers": exposed,
        ]
    }

    /// A preflight is always agreed to, so that a page can read why its request is refused.
    static func preflight(of request: Request, methods: String) -> Response {
        var headers: Headers = [
            "Allow": methods, "Access-Control-Allow-Methods": methods,
            "Access-Control-Max-Age": "7200",
        ]
        if let wanted = request.headers["Access-Control-Request-Headers"] {
            headers["Access-Control-Allow-Headers"] = wanted
            headers["Vary"] = "Access-Control-Request-Headers"
        }
        return Response(status: 204, headers: headers, body: .bytes([]))
    }
}
