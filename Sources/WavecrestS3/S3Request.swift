import WavecrestCrypto
import WavecrestCurl
import WavecrestSystem
import WavecrestText

package struct S3Credentials: Sendable {
    let accessKey: String
    let secretKey: String
    let sessionToken: String?

    package init(accessKey: String, secretKey: String, sessionToken: String? = nil) {
        self.accessKey = accessKey
        self.secretKey = secretKey
        self.sessionToken = sessionToken
    }
}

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

    init(reply: ReplyHead, bytes: [UInt8]) {
        self.reply = reply
        self.bytes = bytes
        // Status 206 carries bytes of the object, which must not be read as an S3 error even if
        // they look like one.
        document = XMLText(reply.status == 206 ? [] : bytes)
    }

    /// S3 may answer a copy or a multipart completion with status 200, and then report an error in
    /// the body.
    var isSuccess: Bool { reply.status / 100 == 2 && document["Error"] == nil }
    var isMissingObject: Bool {
        reply.status == 404 && ["NoSuchKey", nil].contains(document["Code"])
    }
    var isTransient: Bool {
        guard !isSuccess else { return false }
        return [200, 408, 429, 500, 502, 503, 504].contains(reply.status)
            || document["Code"] == "RequestTimeout"
    }
}
