import WavecrestHTTP

/// The headers on every reply: those of CORS, and `Vary`.
struct CommonHeaders: Sendable {
    /// `*` exposes every header. The names are for older browsers, which do not know `*`.
    private static let exposed = "Audio-Complete, Audio-Id, Audio-Warnings, ETag, *"

    private let origins: Origins
    /// The headers that do not depend on the request.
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

    /// A preflight always succeeds. The real request is then judged, and if it is refused the page
    /// can read why, which it could not after a failed preflight.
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
