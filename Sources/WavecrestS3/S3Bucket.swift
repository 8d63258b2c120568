import WavecrestCurl
import WavecrestStore
import WavecrestSystem
import WavecrestText

/// A bucket of S3, or of a service that speaks its protocol.
package struct S3Bucket: ObjectStore {
    /// Files above this go up in parts of it. S3 wants at least 5 MiB.
    var partSize = 16 << 20
    /// S3 copies an object by itself only up to 5 GB.
    var copyLimit = 4 << 30
    var pageSize = 1000

    let connection: S3Connection
    private let name: String
    /// Empty, or with a slash at its end.
    private let root: String

    /// `url` is path-style: `https://host[:port]/bucket[/prefix]`. Nothing is sent yet.
    package init(url: String, region: String, credentials: S3Credentials) throws(S3SettingsError) {
        try self.init(url: url, region: region, source: .fixed(credentials))
    }

    package init(url: String, region: String, source: CredentialSource) throws(S3SettingsError) {
        let parts: URLParts?
        do {
            parts = try URLParts(url)
        } catch {
            throw S3SettingsError(message: error.message)
        }
        guard let parts, parts.query == nil, parts.user == nil,
            parts.path.isAlphanumeric(or: "/-_.~"),
            case let folders = parts.path.split(separator: "/"), let name = folders.first
        else {
            throw S3SettingsError(
                message:
                    "The bucket's URL has to be like https://host/bucket or https://host/bucket/prefix, "
                    + "with only letters, digits and - _ . in those names.")
        }
        guard !region.isEmpty, region.isAlphanumeric(or: "-_") else {
            throw S3SettingsError(message: "The bucket's region has to be a name like us-east-1.")
        }
        if case .fixed(let credentials) = source, !credentials.isWellFormed {
            throw S3SettingsError(
                message: "The AWS credentials hold a line break or another stray character.")
        }
        self.name = String(name)
        root = folders.dropFirst().map { $0 + "/" }.joined()
        connection = S3Connection(
            origin: parts.origin, region: region, credentials: CredentialCache(source))
    }

    package func put(_ bytes: [UInt8], as key: String) async throws {
        try await require(S3Request(method: "PUT", path: path(key), body: .bytes(bytes)))
    }

    package func put(_ file: FileDescriptor, as key: String) async throws {
        let size = try file.size()
        guard size <= partSize else {
            return try await putInParts(key, size: size) { .file(file, $0) }
        }
        try await require(S3Request(method: "PUT", path: path(key), body: .file(file, 0..<size)))
    }

    package func get(_ key: String, into sink: @escaping Sink) async throws -> Bool {
        try await connection.send(S3Request(method: "GET", path: path(key)), into: sink) != nil
    }

    package func exists(_ key: String) async throws -> Bool { try await size(of: key) != nil }

    package func copy(_ key: String, to newKey: String) async throws -> Bool {
        guard let size = try await size(of: key) else { return false }
        guard size <= copyLimit else {
            try await relay(key, size: size, to: newKey)
            return true
        }
        let request = S3Request(
            method: "PUT", path: path(newKey), headers: ["x-amz-copy-source: \(path(key))"],
            body: .bytes([]), patience: .seconds(15 + size / 5_000_000), result: "CopyObjectResult")
        return try await connection.send(request) != nil
    }

    package func delete(_ key: String) async throws {
        _ = try await connection.send(S3Request(method: "DELETE", path: path(key)))
    }

    package func list(_ prefix: String, after start: String?) async throws -> [String] {
        var request = S3Request(method: "GET", path: "/\(name)")
        request.query = ["list-type": "2", "max-keys": "\(pageSize)", "prefix": root + prefix]
        request.query["start-after"] = start.map { root + $0 }
        var keys: [String] = []
        while true {
            let page = try await require(request).document
            // A replica takes an empty list to mean that audio was deleted. So require a complete
            // listing, and not some other page such as a proxy's.
            guard page["ListBucketResult"] != nil, page["/ListBucketResult"] != nil else {
                throw Self.strangeReply
            }
            keys += page.all("Key").map { String($0.dropFirst(root.count)) }
            guard page["IsTruncated"] == "true" else { return keys }
            guard let token = page["NextContinuationToken"],
                request.query.updateValue(token, forKey: "continuation-token") != token
            else { throw Self.strangeReply }
        }
    }

    static let strangeReply = ObjectRefusal(
        "The bucket did not answer as S3 does. Check WAVECREST_S3_URL.")

    func path(_ key: String) -> String {
        "/\(name)/" + (root + key).percentEncoded(alsoKeeping: "/")
    }

    /// Sends a request, and throws if the answer is "not found".
    @discardableResult
    func require(_ request: S3Request) async throws -> S3Response {
        guard let response = try await connection.send(request) else { throw Self.strangeReply }
        return response
    }

    private func size(of key: String) async throws -> Int? {
        try await connection.send(S3Request(method: "HEAD", path: path(key)))
            .map { max(0, $0.reply.contentLength ?? 0) }
    }
}
