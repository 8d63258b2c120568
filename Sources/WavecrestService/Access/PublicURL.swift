/// Where the service is reached from outside.
package struct PublicURL: Sendable {
    /// Such as `https://waves.example`.
    let origin: String
    /// Empty, or such as `/audio`.
    let pathPrefix: String

    package init?(_ text: String) {
        guard let scheme = ["http://", "https://"].first(where: text.lowercased().hasPrefix),
            text.utf8.allSatisfy({ $0 > 32 && $0 < 127 && !"?#@\"<>\\".utf8.contains($0) })
        else { return nil }
        let authority = text.dropFirst(scheme.count).prefix { $0 != "/" }
        guard !authority.isEmpty else { return nil }
        // Browsers leave the default port out of `Origin`.
        let defaultPort = scheme == "http://" ? ":80" : ":443"
        origin =
            scheme
            + authority.lowercased().dropLast(
                authority.hasSuffix(defaultPort) ? defaultPort.count : 0)
        pathPrefix = text.dropFirst(scheme.count + authority.count).split(separator: "/").map {
            "/\($0)"
        }.joined()
    }

    var text: String { origin + pathPrefix }
    var authority: Substring { origin.drop { $0 != "/" }.dropFirst(2) }
}
