import WavecrestHTTP
import WavecrestText

/// The body of a reply of server-sent events.
struct EventStream: Sendable {
    /// How often a comment is sent, since proxies close a stream that stays silent. It also shows
    /// whether the client is still there.
    private static let heartbeat = Duration.seconds(15)

    private let write: @Sendable ([UInt8]) async throws -> Void

    /// Once the stream has begun its status is 200, so an error of `body` becomes a `failed` event.
    /// `problem` turns the error into that event's data.
    static func response(
        audioID: String?, problem: @escaping @Sendable (any Error) -> Problem,
        body: @escaping @Sendable (EventStream) async throws -> Void
    ) -> Response {
        var headers: Headers = [
            "Content-Type": "text/event-stream", "Cache-Control": "no-store",
            "X-Accel-Buffering": "no",
        ]
        headers["Audio-Id"] = audioID
        return Response(
            headers: headers,
            body: .stream { stream in
                let events = EventStream { try await stream.write($0) }
                do {
                    try await withThrowingTaskGroup { group in
                        group.addTask { try await body(events) }
                        group.addTask { try await events.sendHeartbeats() }
                        defer { group.cancelAll() }
                        try await group.next()
                    }
                } catch {
                    guard !(error is CancellationError) else { return }
                    try? await events.send("failed", bytes: problem(error).body)
                }
            })
    }

    func send(_ name: String, _ data: JSON) async throws { try await send(name, bytes: data.bytes) }

    /// `bytes` are JSON on one line.
    func send(_ name: String, bytes: [UInt8]) async throws {
        try await write(Array("event: \(name)\ndata: ".utf8) + bytes + "\n\n".utf8)
    }

    private func sendHeartbeats() async throws {
        while true {
            try await Task.sleep(for: Self.heartbeat)
            try await write(Array(":\n\n".utf8))
        }
    }
}
