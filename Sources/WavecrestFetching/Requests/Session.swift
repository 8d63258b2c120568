import Glibc
import WavecrestCurl
import WavecrestSystem

/// The requests that one user's URL leads to. Its calls block.
///
/// It follows redirects itself, so that the policy is checked for each host on the way. Each session
/// has its own client, so that no connection or cookie passes from one user's URL to another's.
final class Session {
    typealias Headers = [String: String?]
    typealias Receiver = (Reply, UnsafeRawBufferPointer) throws -> Void

    /// The reply is compressed in a way that only libcurl can unpack.
    private struct NeedsUnpacking: Error {}

    /// As many as browsers follow. Podcast hosts chain a dozen.
    private static let redirectLimit = 20
    private static let skippedBodyLimit = 1 << 20

    /// The URL that the user gave. Its credentials go to its own origin, and to no other.
    let home: AudioURL
    let maxBytes: Int
    /// When all requests must have ended. Nil for never.
    var deadline: ContinuousClock.Instant?
    private let fetcher: Fetcher
    private let cancellation: Cancellation
    private let client: CurlClient

    init(home: AudioURL, fetcher: Fetcher, cancellation: Cancellation) throws {
        guard let client = try? CurlClient() else { throw FetchError.overloaded }
        self.client = client
        self.home = home
        self.fetcher = fetcher
        self.cancellation = cancellation
        maxBytes = fetcher.maxBytes
        deadline = .now + fetcher.timeouts.total
    }

    /// Requests a URL, and passes the content to `receive`. `headers` is asked at each redirect.
    ///
    /// Throws for any status but success, 304 and 416, which the caller has to judge.
    @discardableResult
    func get(
        _ first: AudioURL, headers: (AudioURL) -> Headers = { _ in [:] },
        receive: @escaping Receiver
    ) throws -> Reply {
        var url = first
        for _ in 0...Self.redirectLimit {
            try fetcher.check(url)
            let head = try request(url, headers: headers(url), receive: receive)
            let reply = Reply(head, from: url)
            if reply.hasContent || reply.status == 304 || reply.status == 416 { return reply }
            guard reply.isRedirect else { throw reply.failure }
            guard let next = head.redirect.flatMap({ try? AudioURL(bytes: $0) }) else {
                throw FetchError(
                    .failed, originStatus: reply.status,
                    "\(url.redacted) redirects to something that is not an http or https URL.")
            }
            url = next
        }
        throw FetchError(
            .failed,
            "\(first.redacted) redirects more than \(Self.redirectLimit) times. "
                + "Use the file's own URL.")
    }

    func pause(seconds: Double) throws {
        let end = ContinuousClock.now + .seconds(seconds)
        repeat {
            try cancellation.check()
            if let deadline, deadline < .now { throw FetchError(.timedOut, from: home) }
            usleep(50_000)
        } while ContinuousClock.now < end
    }

    func requireWithinLimit(_ bytes: Int) throws(FetchError) {
        guard bytes > maxBytes else { return }
        throw FetchError(
            .tooLarge,
            "\(home.redacted) is larger than the limit of \(maxBytes) bytes. "
                + "Use a smaller file, or raise WAVECREST_MAX_UPLOAD.")
    }

    private func request(
        _ url: AudioURL, headers: Headers, unpacksWithLibcurl: Bool = false,
        receive: @escaping Receiver
    ) throws -> ReplyHead {
        var transfer = transfer(of: url, headers: headers)
        transfer.decodesContent = unpacksWithLibcurl
        var filters: BodyFilters?
        var skipped = 0
        do {
            let head = try client.perform(transfer) { head, block in
                let reply = Reply(head, from: url)
                guard reply.hasContent else {
                    skipped += block.count
                    let isWanted = reply.isRedirect || reply.status == 416
                    if isWanted, skipped <= Self.skippedBodyLimit { return }
                    throw reply.failure
                }
                if filters == nil {
                    let compression = unpacksWithLibcurl ? nil : reply.compression
                    guard compression?.hasSuffix("gzip") ?? true else { throw NeedsUnpacking() }
                    filters = BodyFilters(
                        unzips: compression != nil, metadataInterval: reply.metadataInterval)
                }
                try filters?.pass(block) { try receive(reply, $0) }
            }
            try filters?.finish()
            return head
        } catch is NeedsUnpacking {
            return try request(url, headers: headers, unpacksWithLibcurl: true, receive: receive)
        } catch let failure as TransferFailure {
            throw FetchError(failure, from: url)
        } catch let cause as Errno where cause.isOutOfDescriptors {
            throw FetchError.overloaded
        }
    }

    private func transfer(of url: AudioURL, headers: Headers) -> Transfer {
        var transfer = Transfer(
            url: url.text(withCredentialsOf: home), timeouts: fetcher.timeouts,
            cancellation: cancellation)
        transfer.timeouts.total = deadline.map { $0 - .now } ?? .seconds(Int32.max)
        let usual: Headers = ["User-Agent": fetcher.userAgent, "Accept-Encoding": "identity"]
        transfer.headers = (Array(usual) + headers).compactMap { name, value in
            value.flatMap { $0.isPrintableASCII && !$0.isEmpty ? "\(name): \($0)" : nil }
        }
        transfer.certificates = fetcher.certificates ?? transfer.certificates
        transfer.keepsCookies = true
        transfer.acceptsICY = true
        transfer.usesProxy = fetcher.policy.isUnrestricted
        transfer.admit = fetcher.policy.allows
        return transfer
    }
}
