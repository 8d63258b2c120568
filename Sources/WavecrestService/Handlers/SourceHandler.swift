import WavecrestHTTP
import WavecrestSystem

/// Answers `source` with the stored bytes. Only what decoded as audio is ever stored.
struct SourceHandler: Sendable {
    let finder: Finder
    let policy: CachePolicy

    func answer(_ exchange: Exchange) async throws -> Response {
        let (recording, file) = try await finder.using(
            finder.subject(of: exchange), trace: exchange.trace
        ) {
            ($0, try await finder.library.source(of: $0))
        }
        let (request, size) = (exchange.request, recording.sourceSize)
        let entityTag = "\"\(recording.id?.hex ?? "demo-\(wavecrestVersion)")\""
        var headers: Headers = [
            "Content-Type": recording.summarized.info.mediaType, "ETag": entityTag,
            "Accept-Ranges": "bytes",
            "Cache-Control": policy.control(for: exchange.grant, freshUntil: recording.freshUntil),
            "Content-Security-Policy": "default-src 'none'; media-src 'self'",
        ]
        headers.append(contentsOf: recording.headers)
        if request.matches(entityTag: entityTag) { return Response(status: 304, headers: headers) }
        // A range of other bytes than the client began with would corrupt its copy (RFC 9110 §13.1.5).
        let range =
            request.headers["If-Range"] ?? entityTag == entityTag ? request.headers["Range"] : nil
        switch ByteRange.resolve(header: range, size: size) {
        case .whole: return Response(headers: headers, body: .file(file, 0..<size))
        case .part(let part):
            headers["Content-Range"] = "bytes \(part.lowerBound)-\(part.upperBound - 1)/\(size)"
            return Response(status: 206, headers: headers, body: .file(file, part))
        case .unsatisfiable:
            var problem = Problem(
                .invalidRange, "The range lies outside the \(size) bytes of this audio.")
            problem.headers["Content-Range"] = "bytes */\(size)"
            throw problem
        }
    }
}
