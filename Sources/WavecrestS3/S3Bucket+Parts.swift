import WavecrestCurl
import WavecrestText

extension S3Bucket {
    private static let partLimit = 10_000

    /// A multipart upload, in which a failure costs one part and not the whole.
    func putInParts(
        _ key: String, size: Int, part: (Range<Int>) async throws -> Transfer.Body
    ) async throws {
        let path = path(key)
        let start = S3Request(method: "POST", path: path, query: ["uploads": ""], body: .bytes([]))
        guard let id = try await require(start).document["UploadId"] else {
            throw Self.strangeReply
        }
        do {
            let step = max(partSize, size / Self.partLimit + 1)
            var manifest = ""
            for (number, offset) in zip(1..., stride(from: 0, to: size, by: step)) {
                let request = S3Request(
                    method: "PUT", path: path, query: ["partNumber": "\(number)", "uploadId": id],
                    body: try await part(offset..<min(offset + step, size)))
                guard let tag = try await require(request).reply.headers["etag"] else {
                    throw Self.strangeReply
                }
                manifest += "<Part><PartNumber>\(number)</PartNumber>"
                manifest += "<ETag>\(tag.xmlEscaped)</ETag></Part>"
            }
            manifest = "<CompleteMultipartUpload>\(manifest)</CompleteMultipartUpload>"
            try await require(
                S3Request(
                    method: "POST", path: path, query: ["uploadId": id],
                    body: .bytes(Array(manifest.utf8)), patience: .seconds(300),
                    result: "CompleteMultipartUploadResult"))
        } catch {
            // S3 bills for abandoned parts, so abort the upload. A new task is used because this
            // one may have been cancelled.
            let abort = S3Request(method: "DELETE", path: path, query: ["uploadId": id])
            _ = await Task { try await connection.send(abort) }.result
            throw error
        }
    }

    /// Copies an object that is too large for S3's own copy, by downloading and uploading it a part
    /// at a time.
    ///
    /// S3 could copy the parts itself, but libcurl 7.88 signs that request's headers out of order.
    func relay(_ key: String, size: Int, to newKey: String) async throws {
        try await putInParts(newKey, size: size) { range in
            let header = "Range: bytes=\(range.lowerBound)-\(range.upperBound - 1)"
            let response = try await require(
                S3Request(method: "GET", path: path(key), headers: [header]))
            guard response.bytes.count == range.count else { throw Self.strangeReply }
            return .bytes(response.bytes)
        }
    }
}
