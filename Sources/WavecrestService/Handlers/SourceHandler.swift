import WavecrestHTTP
import WavecrestSystem

/// Answers `source` with the stored bytes. Only what decoded as audio is ever stored.
struct SourceHandler: Sendable {
    let reader: InputReader
    let resolver: AudioResolver
    let sources: SourceFiles
    let policy: CachePolicy

    func answer(_ context: RequestContext) async throws -> Response {
        let inputs = try await reader.read(context)
        let (audio, file) = try await resolver.withAudio(of: inputs, trace: context.trace) {
            ($0[0], try await sources.open($0[0]))
        }
        let request = context.request
        let size = audio.record.sourceSize
        let entityTag = "\"\(audio.record.id?.hex ?? "demo-\(wavecrestVersion)")\""
        var headers: Headers = [
            "Content-Type": audio.summarized.info.mediaType, "ETag": entityTag,
            "Accept-Ranges": "bytes",
            "Cache-Control": policy.control(for: context.grant, freshUntil: audio.freshUntil),
            "Content-Security-Policy": "default-src 'none'; media-src 'self'",
        ]
        headers.append(contentsOf: audio.headers)
        guard request.allows(entityTag: entityTag) else { throw Problem.preconditionFailed }
        if request.matches(entityTag: entityTag) { return Response(status: 304, headers: headers) }
        // If the client began with a different file, as `If-Range` shows, it gets the whole of this
        // one. A range would corrupt its copy (RFC 9110 §13.1.5).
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
