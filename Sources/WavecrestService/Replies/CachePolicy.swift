import WavecrestHTTP

/// How long browsers and proxies may keep a view.
struct CachePolicy: Sendable {
    private let maxAge: Int
    private let usual: String

    init(maxAge: Int) {
        self.maxAge = maxAge
        usual = "public, max-age=\(maxAge)"
    }

    /// A reply lasts no longer than its URL's freshness, its signature, or the links in it.
    func control(for grant: Grant, freshUntil: Int? = nil) -> String {
        if grant.expires == nil && freshUntil == nil && !grant.isPrivate { return usual }
        let now = unixTime()
        let seconds = min(maxAge, (grant.expires ?? .max) - now, (freshUntil ?? .max) - now)
        return "\(grant.isPrivate ? "private" : "public"), max-age=\(max(seconds, 0))"
    }
}
