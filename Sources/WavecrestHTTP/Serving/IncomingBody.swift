/// A body on its way from a connection to the task that reads it. Touched only on the event loop.
final class IncomingBody: @unchecked Sendable {
    private static let readAhead = 256 * 1024
    /// The timeout restarts only after this many bytes. Otherwise a client could hold a connection
    /// for ever by sending a byte now and then.
    private static let leastProgress = 1024

    private let timeout: Duration
    private var decoder: BodyDecoder
    private var block: [UInt8] = []
    private var failure: HTTPError?
    private var readers: [CheckedContinuation<RequestBody.Block, Never>] = []
    private var deadline: Moment?
    private var progress = 0
    /// Whether `100 Continue` has yet to be sent.
    var owesContinue: Bool

    init(of request: Request, limits: ServerLimits) {
        timeout = limits.bodyTimeout
        decoder = BodyDecoder(for: request, limits: limits)
        owesContinue = request.expectsContinue
    }

    var isComplete: Bool { decoder.isComplete }

    var wantsBytes: Bool {
        deadline != nil && failure == nil && !isComplete && block.count < Self.readAhead
    }

    func add(_ reader: CheckedContinuation<RequestBody.Block, Never>, at now: Moment) {
        readers.append(reader)
        if deadline == nil { deadline = now + timeout }
        deliver()
    }

    /// Gives the number of bytes taken.
    func take(_ input: Bytes, at now: Moment) throws(HTTPError) -> Int {
        let before = block.count
        let taken = try decoder.decode(input, into: &block)
        progress += block.count - before
        if progress >= Self.leastProgress {
            progress = 0
            deadline = now + timeout
        }
        return taken
    }

    /// Resumes waiting readers with the buffered bytes, the end of the body, or its failure.
    func deliver() {
        while !readers.isEmpty, failure != nil || isComplete || !block.isEmpty {
            let result =
                failure.map(RequestBody.Block.failure) ?? .success(block.isEmpty ? nil : block)
            block = []
            readers.removeFirst().resume(returning: result)
        }
    }

    /// Fails the body, unless all of it has already arrived.
    func fail(_ error: HTTPError) {
        if failure == nil, !isComplete { failure = error }
        deliver()
    }

    /// Times the body out, but only while a reader is waiting. If nobody is reading, the delay is
    /// ours and not the client's.
    func checkDeadline(at now: Moment) {
        guard !readers.isEmpty, let deadline, now >= deadline else { return }
        fail(
            HTTPError(
                status: 408, message: "The body stopped arriving. Send it again, without pausing."))
    }
}

extension HTTPError {
    static let bodyCutShort = malformed(
        "The connection ended before the whole body had arrived. Send it again.")
}
