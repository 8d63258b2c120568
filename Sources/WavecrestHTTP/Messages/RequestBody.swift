/// A request's body, as it arrives. It can be read until the reply has been sent.
package struct RequestBody: Sendable {
    typealias Block = Result<[UInt8]?, HTTPError>

    private let take: @Sendable () async -> Block
    let departure = Departure()

    init(take: @escaping @Sendable () async -> Block) { self.take = take }

    /// Runs `work`, and cancels it if the client leaves first, or the caller is cancelled.
    package func whileClientWaits<Value: Sendable>(
        _ work: @escaping @Sendable () async throws -> Value
    ) async throws -> Value {
        let task = Task { try await work() }
        departure.notify { task.cancel() }
        return try await withTaskCancellationHandler {
            try await task.value
        } onCancel: {
            task.cancel()
        }
    }

    /// All that has arrived since the last call, which is never empty, or `nil` at the end.
    ///
    /// Nothing is read, and `100 Continue` is not sent, before the first call. After it the server
    /// reads a bounded amount ahead, so that the caller's work overlaps receiving.
    package func next() async throws(HTTPError) -> [UInt8]? { try await take().get() }
}
