import Synchronization
import WavecrestCurl
import WavecrestStore
import WavecrestSystem

/// Signs and sends requests, and retries them after temporary failures.
final class S3Connection: Sendable {
    private static let attempts = 4
    /// After one retry, no more are made once this long has passed with no data received.
    private static let timeForAttempts = Duration.seconds(10)
    private static let bodyLimit = 64 << 20

    private let origin: String
    private let region: String
    private let credentials: S3Credentials
    /// Large uploads have threads of their own, so that look-ups do not wait behind them.
    private let uploads = BlockingPool(width: 8)
    private let others = BlockingPool(width: 32)
    private let idleClients = Mutex<[CurlClient]>([])

    init(origin: String, region: String, credentials: S3Credentials) {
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
            var problem: String
            do {
                let response = try await Cancellation.run(on: isUpload ? uploads : others) {
                    try self.perform(request, stream: stream, cancellation: $0)
                }
                if response.isSuccess { return response }
                if response.isMissingObject, stream?.delivered ?? 0 == 0 { return nil }
                problem = Self.problem(response)
                guard response.isTransient else { throw StoreError.unavailable(problem) }
            } catch let failure as TransferFailure {
                problem = "The bucket \(failure.predicate). Try again, or check WAVECREST_S3_URL."
            } catch let cause as Errno {
                throw StoreError.io(cause)
            }
            if let stream, stream.delivered > delivered {
                failures = 0
                since = .now
                delivered = stream.delivered
            }
            failures += 1
            guard failures < Self.attempts, failures == 1 || .now - since < Self.timeForAttempts
            else { throw StoreError.unavailable(problem) }
            try await Task.sleep(for: .milliseconds(Int.random(in: 25...50) << failures))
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
        return S3Response(reply: reply, bytes: body)
    }

    private static func problem(_ response: S3Response) -> String {
        let code = response.document["Code"].flatMap { $0.isAlphanumeric(or: ".") ? $0 : nil }
        let remedy =
            response.isTransient
            ? "Try again shortly."
            : "Check WAVECREST_S3_URL, WAVECREST_S3_REGION and the AWS credentials."
        return "The bucket answered with status \(response.reply.status)"
            + (code.map { " (\($0.prefix(60)))" } ?? "") + ". \(remedy)"
    }
}
