import WavecrestCrypto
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
    /// From the bucket's name on, encoded.
    var path: String
    var query: [String: String] = [:]
    var headers: [String] = []
    var body: Transfer.Body?
    /// How long the bucket may be silent. Copying and joining parts take it a while.
    var patience = Duration.seconds(15)

    /// libcurl signs the query as it is written, so it is sorted and encoded as SigV4 wants it.
    var target: String {
        let pairs = query.sorted { $0.key < $1.key }.map { name, value in
            name + "=" + value.percentEncoded()
        }
        return pairs.isEmpty ? path : path + "?" + pairs.joined(separator: "&")
    }

    /// A file is not read twice to be signed: whoever fetches a source checks it against its id.
    var payloadHash: String {
        switch body {
        case .bytes(let bytes): SHA256.hash(bytes).hex
        case .file: "UNSIGNED-PAYLOAD"
        case nil: SHA256.hash([]).hex
        }
    }
}

struct S3Response: Sendable {
    let reply: Reply
    /// The body, unless it went to a sink.
    let bytes: [UInt8]
    let document: XMLText

    init(reply: Reply, bytes: [UInt8]) {
        self.reply = reply
        self.bytes = bytes
        // A range is an object's own bytes, whatever they look like.
        document = XMLText(reply.status == 206 ? [] : bytes)
    }

    /// A copy or a join that fails late has an error in a reply of status 200.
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
