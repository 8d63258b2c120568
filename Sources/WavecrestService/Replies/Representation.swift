import WavecrestCrypto
import WavecrestDecoding
import WavecrestHTTP
import WavecrestStore

/// The bytes of a reply as they are sent, with the headers that depend on them alone.
final class Representation: Sendable {
    /// SVG may hold styles, for its motion, and nothing else.
    static let picturePolicy = "default-src 'none'; style-src 'unsafe-inline'"
    static let pagePolicy =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        + "media-src * blob:; connect-src 'self'; base-uri 'none'; form-action 'none'"

    let bytes: [UInt8]
    private let entityTag: String
    private let headers: Headers
    /// It holds only while this audio is in the store, and until `freshUntil`.
    let audio: AudioID?
    let freshUntil: Int?

    init(_ plain: [UInt8], mediaType: String, for request: Request, of recording: Recording? = nil)
    {
        let isText = mediaType.hasPrefix("text/")
        var headers: Headers = ["Content-Type": isText ? "\(mediaType); charset=utf-8" : mediaType]
        let isCompressible = isText || ["json", "xml", "yaml"].contains(where: mediaType.hasSuffix)
        if isCompressible { headers["Vary"] = "Accept-Encoding" }
        if isCompressible && request.acceptsGzip { headers["Content-Encoding"] = "gzip" }
        bytes = headers["Content-Encoding"] == nil ? plain : Gzip.compress(plain)
        entityTag = "\"\(Array(SHA256.hash(bytes).prefix(15)).base64URL)\""
        headers["ETag"] = entityTag
        if mediaType == "image/svg+xml" { headers["Content-Security-Policy"] = Self.picturePolicy }
        if mediaType == "text/html" { headers["Content-Security-Policy"] = Self.pagePolicy }
        if let recording { headers.append(contentsOf: recording.headers) }
        (self.headers, audio, freshUntil) = (headers, recording?.id, recording?.freshUntil)
    }

    func response(to request: Request, status: Int = 200, cacheControl: String) -> Response {
        let isHeld = request.isRead && request.matches(entityTag: entityTag)
        var response = Response(status: isHeld ? 304 : status, body: .bytes(bytes))
        response.headers.reserve(bytes: 768)
        response.headers.append(contentsOf: headers)
        response.headers.append("Cache-Control", cacheControl)
        return response
    }
}

extension Recording {
    var headers: Headers {
        let codes = summarized.info.warnings.map(\.code.rawValue)
        return codes.isEmpty
            ? ["Audio-Id": name]
            : ["Audio-Id": name, "Audio-Warnings": codes.joined(separator: ", ")]
    }
}

extension Request {
    var isRead: Bool { method == "GET" || method == "HEAD" }
}
