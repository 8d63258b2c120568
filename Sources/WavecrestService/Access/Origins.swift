import WavecrestViews

/// Where the service is reached from outside.
package struct PublicURL: Sendable {
    /// Such as `https://waves.example`.
    package let origin: String
    /// Empty, or such as `/audio`.
    package let pathPrefix: String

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

    package var text: String { origin + pathPrefix }
    var authority: Substring { origin.drop { $0 != "/" }.dropFirst(2) }
}

/// The pages that something is open to.
package enum Origins: Sendable, Equatable {
    case any
    case listed(Set<String>)

    package static let none = listed([])

    /// From `*`, or a comma list such as `https://a.example, http://localhost:3000`.
    package init?(_ text: String) {
        let items = text.split(separator: ",").map(\.trimmed)
        // Origins are compared whole, so one with a wildcard would silently match no page.
        let origins = items.filter { !$0.contains("*") }.compactMap(PublicURL.init)
            .filter(\.pathPrefix.isEmpty).map(\.origin)
        guard items == ["*"] || origins.count == items.count else { return nil }
        self = items == ["*"] ? .any : .listed(Set(origins))
    }

    func contains(_ origin: String) -> Bool {
        guard case .listed(let origins) = self else { return true }
        return origins.contains(origin)
    }
}

/// The name in `host:port` or `[::1]:port`.
func hostName(in authority: some StringProtocol) -> String {
    let isBracketed = authority.utf8.first == UInt8(ascii: "[")
    let name = authority.utf8.dropFirst(isBracketed ? 1 : 0).prefix {
        $0 != UInt8(ascii: isBracketed ? "]" : ":")
    }
    return String(decoding: name, as: UTF8.self).lowercased()
}

/// Whether a name can only ever mean this machine.
func isLoopback(name: String) -> Bool {
    if name == "127.0.0.1" || name == "localhost" || name == "::1" || name.hasSuffix(".localhost") {
        return true
    }
    let parts = name.split(separator: ".", omittingEmptySubsequences: false)
    return parts.count == 4 && parts[0] == "127" && parts.allSatisfy { UInt8($0) != nil }
}
