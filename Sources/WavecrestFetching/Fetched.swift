import WavecrestCrypto

/// What an origin has said of some audio by the time that its first bytes come.
package struct Announcement: Sendable {
    /// The size of the whole, if it is stated.
    package var bytes: Int?
    /// The length of the whole, if a playlist states it.
    package var seconds: Double?
    /// Whether the headers or the playlist show that it is a broadcast, which never ends.
    package var isLive = false
    /// Set if parts of it can be fetched out of order.
    package var ranged: RangedFile?
}

extension Announcement {
    /// Nothing is stated.
    package static let none = Announcement()
}

/// One version of a file, at an origin that may serve ranges of it.
package struct RangedFile: Sendable {
    let url: AudioURL
    /// A strong validator, which changes with every byte of the file (RFC 9110 §8.8.1).
    let version: String
}

/// How a download ended.
package enum Fetched: Equatable, Sendable {
    case whole(Validators)
    /// The origin found the validators to be current, and sent nothing.
    case notModified
}

/// What lets an origin answer that a file has not changed.
package struct Validators: Equatable, Sendable {
    package let entityTag: String?
    package let lastModified: String?
    /// A digest of the URL that they came from, if redirects led there. They say nothing of any
    /// other URL (RFC 9110 §15.4).
    package let redirectedTo: String?

    package init(entityTag: String? = nil, lastModified: String? = nil, redirectedTo: String? = nil)
    {
        self.entityTag = entityTag
        self.lastModified = lastModified
        self.redirectedTo = redirectedTo
    }

    init(of reply: Reply, askedFor first: AudioURL) {
        self.init(
            entityTag: reply.headers["etag"], lastModified: reply.headers["last-modified"],
            redirectedTo: Self.digest(of: reply.url, askedFor: first))
    }

    /// The headers of a conditional request for `url`, on the way from `first`.
    func conditions(for url: AudioURL, askedFor first: AudioURL) -> Session.Headers {
        guard redirectedTo == Self.digest(of: url, askedFor: first) else { return [:] }
        return ["If-None-Match": entityTag, "If-Modified-Since": lastModified]
    }

    /// A digest is stored in place of the URL, which may hold secrets.
    private static func digest(of url: AudioURL, askedFor first: AudioURL) -> String? {
        url == first ? nil : SHA256.hash(Array(url.text.utf8)).hex
    }
}
