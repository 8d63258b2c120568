import WavecrestCrypto
import WavecrestCurl
import WavecrestSystem
import WavecrestText

struct S3Request: Sendable {
    var method: String
    /// The percent-encoded path, starting with the bucket's name: `/bucket/prefix/key`.
    var path: String
    var query: [String: String] = [:]
    var headers: [String] = []
    var body: Transfer.Body?
    /// How long S3 may send nothing before the request fails. Copying and completing a multipart
    /// upload need longer than the default.
    var patience = Duration.seconds(15)

    /// The element that a successful reply has, such as `CopyObjectResult`. S3 sends status 200
    /// before it starts such work, so a failure shows only in the body, which may just stop.
    var result: String?

    /// Whether it is about the bucket as a whole, and not about one key.
    var isListing: Bool { query["list-type"] != nil }

    /// libcurl signs the query as it is written, so it is sorted and encoded as SigV4 wants it.
    var target: String {
        let pairs = query.sorted { $0.key < $1.key }.map { name, value in
            name + "=" + value.percentEncoded()
        }
        return pairs.isEmpty ? path : path + "?" + pairs.joined(separator: "&")
    }

    /// The hash of the body for the signature. Files are sent unsigned, to avoid reading them
    /// twice. That is safe because a downloaded source is checked against its id.
    var payloadHash: String {
        switch body {
        case .bytes(let bytes): SHA256.hash(bytes).hex
        case .file: "UNSIGNED-PAYLOAD"
        case nil: SHA256.hash([]).hex
        }
    }
}

struct S3Response: Sendable {
    let reply: ReplyHead
    /// The body, unless it went to a sink.
    let bytes: [UInt8]
    let document: XMLText
    let isSuccess: Bool

    init(reply: ReplyHead, bytes: [UInt8], to request: S3Request) {
        self.reply = reply
        self.bytes = bytes
        // Status 206 carries bytes of the object, which must not be read as an S3 error even if
        // they look like one.
        document = XMLText(reply.status == 206 ? [] : bytes)
        // A plain write is answered with no body. One that has a body, such as a proxy's page, has
        // to show by its ETag that an object was made.
        let saysSo =
            if let result = request.result {
                document["/\(result)"] != nil
            } else {
                !["PUT", "DELETE"].contains(request.method) || bytes.isEmpty
                    || reply.headers["etag"] != nil
            }
        isSuccess = reply.status / 100 == 2 && document["Error"] == nil && saysSo
    }

    var isMissingObject: Bool {
        reply.status == 404 && ["NoSuchKey", nil].contains(document["Code"])
    }
    var rejectsCredentials: Bool {
        [
            "ExpiredToken", "InvalidToken", "InvalidAccessKeyId", "SignatureDoesNotMatch",
            "TokenRefreshRequired",
        ]
        .contains(document["Code"])
    }
    var isTransient: Bool {
        guard !isSuccess else { return false }
        return [200, 408, 429, 500, 502, 503, 504].contains(reply.status)
            || document["Code"] == "RequestTimeout"
    }
}
