import WavecrestHTTP
import WavecrestText
import WavecrestViews

/// The access rules of a service that has no keys. Whoever can connect is trusted, but a web page
/// that happens to be open in their browser is not.
struct OpenAccess: Sendable {
    private static let forwardingHeaders = [
        "Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via",
    ]

    private let listensOnLoopback: Bool
    private let publicURL: PublicURL?
    private let uploadOrigins: Origins
    private let openAdmin: Bool

    init(_ configuration: Configuration) {
        listensOnLoopback = isLoopback(name: configuration.host)
        publicURL = configuration.publicURL
        uploadOrigins = configuration.uploadOrigins
        openAdmin = configuration.openAdmin
    }

    func grant(_ permission: Permission, to request: Request) throws(Problem) -> Grant {
        if permission != .anyone { try requireKnownHost(request) }
        if permission == .upload, let origin = foreignOrigin(of: request),
            !uploadOrigins.contains(origin)
        {
            throw Problem(
                .forbidden,
                "Pages of \(quoted(origin)) may not upload. List that origin in WAVECREST_UPLOAD_ORIGINS."
            )
        }
        if permission == .administer { try requireAdministrator(request) }
        return Grant(mayReadSource: true)
    }

    /// Stops DNS rebinding: a site can point its own host name at 127.0.0.1, and the browser would
    /// then treat this service as that site's origin.
    private func requireKnownHost(_ request: Request) throws(Problem) {
        guard listensOnLoopback, let host = request.headers["Host"] else { return }
        let name = hostName(in: host)
        if isLoopback(name: name) || publicURL.map({ hostName(in: $0.authority) }) == name {
            return
        }
        throw Problem(
            .forbidden,
            "This service does not answer to the name \(quoted(name)). Set WAVECREST_PUBLIC_URL to its address."
        )
    }

    private func requireAdministrator(_ request: Request) throws(Problem) {
        guard foreignOrigin(of: request) == nil else {
            throw Problem(
                .forbidden,
                "A page of another origin may not pin, delete or clear. Set WAVECREST_API_KEYS and send a key."
            )
        }
        let isForwarded = Self.forwardingHeaders.contains { request.headers[$0] != nil }
        if openAdmin || request.peer.isLoopback && !isForwarded && publicURL == nil { return }
        throw Problem(
            .forbidden,
            "With no keys, only a direct caller on this machine may pin, delete or clear, and only while "
                + "WAVECREST_PUBLIC_URL is unset. Set WAVECREST_API_KEYS and send a key, or set WAVECREST_OPEN_ADMIN=true."
        )
    }

    /// The `Origin` of a request that a page of another origin made. Nil for any other request.
    private func foreignOrigin(of request: Request) -> String? {
        guard let origin = request.headers["Origin"], origin != publicURL?.origin,
            request.headers["Sec-Fetch-Site"] != "same-origin"
        else { return nil }
        let authority = PublicURL(origin)?.authority
        return authority != nil && authority == request.headers["Host"]?.lowercased()[...]
            ? nil : origin
    }
}
