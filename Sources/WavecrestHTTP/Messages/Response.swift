import WavecrestSystem

/// A reply. The server adds `Date`, `Connection`, and `Content-Length` or chunking, and leaves out
/// the body for HEAD, 204 and 304.
package struct Response: Sendable {
    package enum Body: Sendable {
        case bytes([UInt8])
        /// Part of a file, sent without passing through the process.
        case file(FileDescriptor, Range<Int>)
        /// Written by a task, which is cancelled when the client leaves.
        case stream(@Sendable (ResponseStream) async -> Void)
    }

    package var status: Int
    package var headers: Headers
    package var body: Body

    package init(status: Int = 200, headers: Headers = [:], body: Body = .bytes([])) {
        self.status = status
        self.headers = headers
        self.body = body
    }
}

/// Where a streamed body goes.
package struct ResponseStream: Sendable {
    private let deliver: @Sendable ([UInt8]) async -> Bool

    /// `deliver` says whether the reader is still there.
    init(deliver: @escaping @Sendable ([UInt8]) async -> Bool) { self.deliver = deliver }

    /// Returns once the socket has taken the bytes. Throws `CancellationError` if the client left.
    package func write(_ bytes: [UInt8]) async throws {
        guard await deliver(bytes) else { throw CancellationError() }
    }
}
