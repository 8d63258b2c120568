import WavecrestCurl
import WavecrestSystem

/// Downloads or follows users' URLs. The caller limits how many at once.
///
/// Each method throws `FetchError`, `CancellationError` within a second of a cancellation, or what
/// its closures throw. The closures run on a thread of the transfer's own, and may block.
package final class Fetcher: Sendable {
    package typealias Sink = @Sendable (UnsafeRawBufferPointer) throws -> Void

    let policy: AddressPolicy
    let userAgent: String
    let maxBytes: Int
    let timeouts: Timeouts
    let certificates: String?
    private let threads = BlockingPool(width: .max)

    /// `certificates` is a PEM file to trust in place of the usual one.
    package init(
        policy: AddressPolicy, userAgent: String, maxBytes: Int, timeouts: Timeouts = Timeouts(),
        certificates: String? = nil
    ) {
        self.policy = policy
        self.userAgent = userAgent
        self.maxBytes = maxBytes
        self.timeouts = timeouts
        self.certificates = certificates
    }

    /// Downloads a file, or the segments of a playlist one after another, and passes the bytes to
    /// `sink`. `begin` is called before the first of them. If this throws, discard what has come.
    package func fetch(
        _ url: AudioURL, validators: Validators? = nil,
        begin: @escaping @Sendable (Announcement) throws -> Void = { _ in },
        into sink: @escaping Sink
    ) async throws -> Fetched {
        try await inSession(of: url) {
            try Download(session: $0, begin: begin, sink: sink).run(validators)
        }
    }

    /// Downloads a part of a file again, or ahead of its turn. Fails if the file has changed.
    /// `sink` is given each block with its offset in the file.
    package func fetch(
        _ range: Range<Int>, of file: RangedFile,
        into sink: @escaping @Sendable (UnsafeRawBufferPointer, Int) throws -> Void
    ) async throws {
        try await inSession(of: file.url) { session in
            var offset = range.lowerBound
            try session.read(range, of: file) { block in
                try sink(block, offset)
                offset += block.count
            }
        }
    }

    /// Reads a URL for as long as it grows, and reconnects when it drops. It returns only when a
    /// playlist says that it has ended. A URL that gives no audio at the first try is an error.
    package func follow(
        _ url: AudioURL, into sink: @escaping @Sendable (LiveEvent) throws -> Void
    ) async throws {
        try await inSession(of: url) { try Follower(session: $0, sink: sink).run() }
    }

    /// Throws unless the policy allows the URL's host name. Its IP addresses are checked later, as
    /// each connection opens.
    package func check(_ url: AudioURL) throws(FetchError) {
        guard !policy.allows(host: url.host) else { return }
        throw FetchError(
            .notAllowed,
            "The host \(url.host) is not allowed. To fetch from it, add it to "
                + "WAVECREST_ALLOWED_HOSTS.")
    }

    private func inSession<Value: Sendable>(
        of url: AudioURL, _ work: @escaping @Sendable (Session) throws -> Value
    ) async throws -> Value {
        try await Cancellation.run(on: threads) {
            try work(Session(home: url, fetcher: self, cancellation: $0))
        }
    }
}
