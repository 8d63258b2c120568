import WavecrestCurl

/// The head of an origin's reply, and the URL that gave it after any redirects.
struct Reply {
    let url: AudioURL
    let status: Int
    /// By lowercase name.
    let headers: [String: String]

    init(_ head: ReplyHead, from url: AudioURL) {
        self.url = url
        status = head.status
        headers = head.headers
    }

    /// The error for a reply that is not what was asked for.
    var failure: FetchError { FetchError(status: status, from: url) }

    var isRedirect: Bool { [301, 302, 303, 307, 308].contains(status) }
    var hasContent: Bool { [200, 203, 206].contains(status) }

    /// Whether the body is the whole file. Some origins answer 206 to a request with no `Range`,
    /// which is accepted if the range covers everything.
    var isWholeFile: Bool {
        guard status == 206, let length = contentLength, length > 0 else {
            return status == 200 || status == 203
        }
        return headers["content-range"] == "bytes 0-\(length - 1)/\(length)"
    }

    /// Where in the file the body begins. Nil for a range that cannot be read.
    var offset: Int? { status == 206 ? rangeFields.first.flatMap { Int($0) } : 0 }

    /// The size of the whole file, if it is known.
    var size: Int? {
        guard compression == nil, metadataInterval == nil else { return nil }
        return status == 206 || status == 416 ? rangeFields.last.flatMap { Int($0) } : contentLength
    }

    /// Whether it is a broadcast of Icecast, SHOUTcast or a server like them. A few of those state a
    /// length of 1 GiB or more, for the sake of old players.
    var isLive: Bool {
        contentLength ?? .max >= 1 << 30
            && headers.contains {
                $0.hasPrefix("icy-") || $0.hasPrefix("ice-")
                    || $0 == "server" && $1.lowercased().hasPrefix("icecast")
            }
    }

    /// The bytes of sound between two blocks of a broadcast's metadata.
    var metadataInterval: Int? {
        headers["icy-metaint"].flatMap { Int($0) }.flatMap { $0 > 0 ? $0 : nil }
    }

    /// How the body is compressed. Other values of `Content-Encoding` are ignored, since some
    /// origins put a character set or the like there.
    var compression: String? {
        let known = ["gzip", "x-gzip", "deflate", "br", "zstd"]
        return known.first { $0 == headers["content-encoding"]?.lowercased() }
    }

    /// Nil unless a range of this very version can be asked for.
    var ranged: RangedFile? {
        guard size != nil, !isLive, headers["accept-ranges"] != "none" else { return nil }
        if let tag = headers["etag"] {
            return tag.hasPrefix("W/") ? nil : RangedFile(url: url, version: tag)
        }
        // A file that was written in this second may change again and keep its date.
        guard let date = headers["last-modified"], date != headers["date"] ?? date else {
            return nil
        }
        return RangedFile(url: url, version: date)
    }

    private var contentLength: Int? { headers["content-length"].flatMap { Int($0) } }

    /// The three numbers of "bytes 100-199/500".
    private var rangeFields: [Substring] {
        (headers["content-range"] ?? "").dropFirst("bytes ".count).split { $0 == "-" || $0 == "/" }
    }
}
