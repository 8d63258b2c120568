import WavecrestCurl
import WavecrestText

/// An http or https URL that a user gave. It prints without its secrets.
package struct AudioURL: Hashable, Sendable, CustomStringConvertible {
    private static let lengthLimit = 8192

    private let parts: URLParts

    /// Takes spaces and other scripts in the path and query, as a browser's address bar does.
    package init(_ text: String) throws(FetchError) {
        guard text.utf8.count <= Self.lengthLimit else {
            throw FetchError(.invalidURL, "The URL is longer than \(Self.lengthLimit) bytes.")
        }
        let text = text.trimmed
        let start = text.prefix(8).lowercased()
        guard start.hasPrefix("http://") || start == "https://" else {
            throw FetchError(.invalidURL, "The URL has to start with http:// or https://.")
        }
        guard !text.utf8.contains(where: { $0 < 0x20 || $0 == 0x7F }),
            let parts = try Self.parse(text.percentEncoded { $0 > 0x20 && $0 < 0x80 })
        else {
            throw FetchError(.invalidURL, "The URL is not valid. Check its host and its port.")
        }
        // Refuse hosts that are not ASCII. libcurl would convert one to another name after the
        // policy had checked it.
        guard parts.host.isAlphanumeric(or: parts.host.hasPrefix("[") ? "[]:." : "-_.") else {
            throw FetchError(
                .invalidURL,
                "The URL's host is not valid. Write an international name in its xn-- form.")
        }
        self.parts = parts
    }

    /// From a redirect, whose bytes need not be UTF-8.
    init(bytes: [UInt8]) throws(FetchError) { try self.init(bytes.percentEncoded { $0 < 0x80 }) }

    /// The URL that a URI in this playlist stands for. It has none of this one's credentials.
    func resolving(_ uri: String) throws(FetchError) -> AudioURL {
        let reference = uri.percentEncoded { $0 > 0x20 && $0 < 0x7F }
        guard let parts = try Self.parse(reference, relativeTo: withoutCredentials),
            let url = try? AudioURL(parts.whole)
        else {
            throw FetchError(
                .unsupported,
                "The playlist \(redacted) lists something that is not an http or https URL.")
        }
        return url
    }

    private static func parse(_ text: String, relativeTo base: String? = nil) throws(FetchError)
        -> URLParts?
    {
        do {
            return try URLParts(text, relativeTo: base)
        } catch {
            throw FetchError(.failed, error.message)
        }
    }

    /// In lowercase. An IPv6 address has its brackets.
    package var host: String { parts.host }

    /// All but the fragment, secrets included: for fetching, and for keys that are hashed.
    package var text: String { parts.whole }

    /// Scheme, host and port.
    package var origin: String { parts.origin }

    /// `text`, with the user and password of `other` if that is of the same origin.
    func text(withCredentialsOf other: AudioURL) -> String {
        guard parts.user == nil, origin == other.origin, let user = other.parts.user else {
            return text
        }
        let scheme = "\(parts.scheme)://"
        return "\(scheme)\(user):\(other.parts.password ?? "")@"
            + withoutCredentials.dropFirst(scheme.count)
    }

    private var withoutCredentials: String {
        origin + parts.path + (parts.query.map { "?" + $0 } ?? "")
    }

    /// The URL without its query, for use in a cache key. The user and password stay, since the
    /// origin may send different files to different users.
    package var withoutQuery: String { String(text.prefix { $0 != "?" }) }

    /// Without credentials and query, and of bounded length: for logs and errors.
    package var redacted: String {
        let text = parts.origin + parts.path
        return text.count > 300 ? text.prefix(300) + "…" : text
    }

    package var description: String { redacted }
}
