import WavecrestText
import WavecrestViews

/// A set of web origins, as the settings `CORS_ORIGINS` and `UPLOAD_ORIGINS` give it.
package enum Origins: Sendable, Equatable {
    case any
    case listed(Set<String>)

    package static let none = listed([])

    /// From `*`, or a comma list such as `https://a.example, http://localhost:3000`.
    package init?(_ text: String) {
        let items = text.split(separator: ",").map(\.trimmed)
        // Origins are compared exactly. `https://*.example` would match no page, so it is refused.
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
