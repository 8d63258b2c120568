import Synchronization
import WavecrestCurl
import WavecrestStore
import WavecrestSystem

/// Signs and sends requests, and retries them after temporary failures.
final class S3Connection: Sendable {
    /// The least milliseconds before each retry. The last outlasts a second, since R2 and GCS take
    /// only one write a second to a key.
    private static let pauses = [50, 300, 1100]
    /// After one retry, no more are made once this long has passed with no data received.
    private static let timeForAttempts = Duration.seconds(10)
    private static let bodyLimit = 64 << 20

    private let origin: String
    private let region: String
    private let credentials: CredentialCache
    /// Large uploads have threads of their own, so that look-ups do not wait behind them.
    private let uploads = BlockingPool(width: 8)
    private let others = BlockingPool(width: 32)
    private let idleClients = Mutex<[CurlClient]>([])

    init(origin: String, region: String, credentials: CredentialCache) {
        self.origin = origin
        self.region = region
        self.credentials = credentials
    }

    /// Returns nil if there is no such object. With a sink, a download that breaks off is resumed
    /// where it stopped.
    func send(_ request: S3Request, into sink: ObjectStore.Sink? = nil) async throws -> S3Response?
    {
        let stream = sink.map(ResumableStream.init)
        let isUpload = request.body?.count ?? 0 > 1 << 20
        var failures = 0
        var since = ContinuousClock.now
        var delivered = 0
        while true {
            var problem: any Error
            do {
                let response = try await Cancellation.run(on: isUpload ? uploads : others) {
                    try self.perform(request, stream: stream, cancellation: $0)
                }
                if response.isSuccess { return response }
                if response.isMissingObject, stream?.delivered ?? 0 == 0 { return nil }
                problem = Self.problem(response, to: request)
                let mayRenew = failures == 0 && response.rejectsCredentials && credentials.discard()
                guard response.isTransient || mayRenew else { throw problem }
            } catch let failure as TransferFailure {
                let reason =
                    "The bucket \(failure.predicate). Try again, or check WAVECREST_S3_URL."
                // A server may refuse one object by hanging up in the middle of it.
                let isOwn = request.body != nil && failure == .endedEarly
                problem = isOwn ? ObjectRefusal(reason) : StoreError.unavailable(reason)
            } catch let cause as Errno {
                throw StoreError.io(cause)
            }
            if let stream, stream.delivered > delivered {
                failures = 0
                since = .now
                delivered = stream.delivered
            }
            guard failures < Self.pauses.count, failures == 0 || .now - since < Self.timeForAttempts
            else { throw problem }
            try await Task.sleep(
                for: .milliseconds(Self.pauses[failures]) * Double.random(in: 1...1.5))
            failures += 1
        }
    }

    private func perform(
        _ request: S3Request, stream: ResumableStream?, cancellation: Cancellation
    ) throws -> S3Response {
        var transfer = Transfer(
            url: origin + request.target,
            timeouts: Timeouts(
                connect: .seconds(3), stall: request.patience, total: .seconds(7200)),
            cancellation: cancellation)
        let credentials = try credentials.current(cancellation)
        transfer.usesProxy = true
        transfer.method = request.method
        transfer.body = request.body
        transfer.signing = (region, credentials.accessKey, credentials.secretKey)
        transfer.headers = request.headers + (stream?.beginAttempt() ?? [])
        transfer.headers.append("x-amz-content-sha256: \(request.payloadHash)")
        if let token = credentials.sessionToken {
            transfer.headers.append("x-amz-security-token: \(token)")
        }
        let client = try idleClients.withLock { $0.popLast() } ?? CurlClient()
        defer { idleClients.withLock { $0.append(client) } }
        var body: [UInt8] = []
        let reply = try client.perform(transfer) { reply, block in
            if let stream, reply.status / 100 == 2 { return try stream.receive(block, of: reply) }
            guard body.count < Self.bodyLimit else { throw TransferFailure.malformed }
            body += block
        }
        return S3Response(reply: reply, bytes: body, to: request)
    }

    /// Only a listing that keeps failing shows that the whole bucket is down.
    private static func problem(_ response: S3Response, to request: S3Request) -> any Error {
        let status = response.reply.status
        let isDenial = status == 403 && !response.rejectsCredentials
        let remedy =
            if status == 200 {
                "It did not say that it had succeeded. Try again shortly."
            } else if response.isTransient {
                "Try again shortly."
            } else if isDenial && ["GET", "HEAD"].contains(request.method) {
                "Check that the AWS credentials have s3:GetObject and s3:ListBucket. "
                    + "Without the second, every missing object is answered so."
            } else {
                "Check WAVECREST_S3_URL, WAVECREST_S3_REGION and the AWS credentials."
            }
        let reason =
            "The bucket answered \(request.method) with status \(status)"
            + (response.document.errorCode.map { " (\($0))" } ?? "") + ". \(remedy)"
        return request.isListing && response.isTransient
            ? StoreError.unavailable(reason) : ObjectRefusal(reason, isDenial: isDenial)
    }
}
