import WavecrestCurl
import WavecrestSystem

/// One download. It follows redirects itself, so that the policy is checked for each host on the
/// way.
final class Download {
    /// As many as browsers follow. Podcast hosts chain a dozen.
    private static let redirectLimit = 20
    private static let redirectBodyLimit = 1 << 20

    private let fetcher: Fetcher
    private let conditions: [String]
    private let cancellation: Cancellation
    private let progress: Fetcher.Progress?
    private let sink: Fetcher.Sink
    /// Each download has its own client, so that no connection or cookie passes from one user's URL
    /// to another's.
    private let client: CurlClient
    private let start = ContinuousClock.now
    private var received = 0
    private var skipped = 0

    init(
        fetcher: Fetcher, validators: Fetcher.Validators?, cancellation: Cancellation,
        progress: Fetcher.Progress?, sink: @escaping Fetcher.Sink
    ) throws {
        guard let client = try? CurlClient() else { throw FetchError.overloaded }
        self.client = client
        self.fetcher = fetcher
        self.cancellation = cancellation
        self.progress = progress
        self.sink = sink
        conditions = Self.headers([
            "If-None-Match": validators?.entityTag, "If-Modified-Since": validators?.lastModified,
        ])
    }

    private static func headers(_ values: KeyValuePairs<String, String?>) -> [String] {
        values.compactMap { name, value in
            value.flatMap { $0.isPrintableASCII && !$0.isEmpty ? "\(name): \($0)" : nil }
        }
    }

    func run(from first: AudioURL) throws -> Fetched {
        var url = first
        for _ in 0...Self.redirectLimit {
            let reply = try request(url)
            if reply.isWholeFile || (reply.status == 304 && !conditions.isEmpty) {
                return Fetched(reply)
            }
            guard reply.isRedirect else { throw FetchError(status: reply.status, from: url) }
            guard let next = reply.redirect.flatMap({ try? AudioURL($0) }) else {
                throw FetchError(
                    .failed, originStatus: reply.status,
                    "\(url.redacted) redirects to something that is not an http or https URL.")
            }
            try fetcher.check(next)
            url = next
        }
        throw FetchError(
            .failed,
            "\(first.redacted) redirects more than \(Self.redirectLimit) times. "
                + "Use the file's own URL.")
    }

    private func request(_ url: AudioURL, decodesContent: Bool = true) throws -> ReplyHead {
        var transfer = Transfer(
            url: url.text, timeouts: fetcher.timeouts, cancellation: cancellation)
        transfer.timeouts.total -= .now - start
        transfer.headers = conditions + Self.headers(["User-Agent": fetcher.userAgent])
        transfer.certificates = fetcher.certificates ?? transfer.certificates
        transfer.keepsCookies = true
        transfer.decodesContent = decodesContent
        transfer.usesProxy = fetcher.policy.isUnrestricted
        transfer.admit = fetcher.policy.allows
        do {
            return try client.perform(transfer) { try self.receive($1, of: $0, from: url) }
        } catch TransferFailure.unknownEncoding where decodesContent && received == 0 {
            // Some origins put a character set or the like in `Content-Encoding`.
            return try request(url, decodesContent: false)
        } catch let failure as TransferFailure {
            throw FetchError(failure, from: url)
        } catch let cause as Errno where cause.isOutOfDescriptors {
            throw FetchError.overloaded
        }
    }

    private func receive(_ block: UnsafeRawBufferPointer, of reply: ReplyHead, from url: AudioURL)
        throws
    {
        guard reply.isWholeFile else {
            skipped += block.count
            if reply.isRedirect, skipped <= Self.redirectBodyLimit { return }
            throw FetchError(status: reply.status, from: url)
        }
        received += block.count
        guard max(received, reply.contentLength ?? 0) <= fetcher.maxBytes else {
            throw FetchError(
                .tooLarge,
                "\(url.redacted) is larger than the limit of \(fetcher.maxBytes) bytes. "
                    + "Use a smaller file, or raise WAVECREST_MAX_UPLOAD.")
        }
        try sink(block)
        // A decompressed body may exceed `Content-Length`, and the total is then unknown.
        progress?(received, reply.contentLength.flatMap { $0 >= received ? $0 : nil })
    }
}

extension ReplyHead {
    fileprivate var isRedirect: Bool { [301, 302, 303, 307, 308].contains(status) }

    /// Whether the body is the whole file. Some origins answer 206 to a request with no `Range`,
    /// which is accepted if the range covers everything.
    fileprivate var isWholeFile: Bool {
        guard status == 206, let length = contentLength, length > 0 else {
            return status == 200 || status == 203
        }
        return headers["content-range"] == "bytes 0-\(length - 1)/\(length)"
    }
}

extension Fetched {
    fileprivate init(_ reply: ReplyHead) {
        self.init(
            notModified: reply.status == 304, entityTag: reply.headers["etag"],
            lastModified: reply.headers["last-modified"])
    }
}
