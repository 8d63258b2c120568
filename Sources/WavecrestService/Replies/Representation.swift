import WavecrestCrypto
import WavecrestHTTP
import WavecrestStore

/// A reply's body as it is sent, compressed or not, with the headers that are the same for every
/// request. This is what the reply cache holds.
final class Representation: Sendable {
    /// The content security policy of SVG, which needs inline styles for its animation, and an
    /// inline picture for a card's cover.
    static let picturePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    static let pagePolicy =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        + "media-src * blob:; connect-src 'self'; base-uri 'none'; form-action 'none'"

    let bytes: [UInt8]
    private let entityTag: String
    private let headers: Headers
    /// The ids of its inputs. It is valid only while they are all in the store.
    let audio: [AudioID]
    /// When the first of its URLs has to be asked again, in Unix seconds.
    let freshUntil: Int?

    /// `inputs` are the audio that it was made from. The headers name the first.
    init(_ plain: [UInt8], mediaType: String, for request: Request, of inputs: [ResolvedAudio] = [])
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
        if let main = inputs.first { headers.append(contentsOf: main.headers) }
        self.headers = headers
        audio = inputs.compactMap(\.record.id)
        freshUntil = inputs.compactMap(\.freshUntil).min()
    }

    func response(to request: Request, status: Int = 200, cacheControl: String) -> Response {
        if request.isRead && !request.allows(entityTag: entityTag) {
            return Problem.preconditionFailed.response(to: request)
        }
        let isNotModified = request.isRead && request.matches(entityTag: entityTag)
        var response = Response(status: isNotModified ? 304 : status, body: .bytes(bytes))
        response.headers.reserve(bytes: 768)
        response.headers.append(contentsOf: headers)
        response.headers.append("Cache-Control", cacheControl)
        return response
    }
}

extension Request {
    var isRead: Bool { method == "GET" || method == "HEAD" }
}
