import Synchronization
import WavecrestCurl
import WavecrestSystem

/// What an origin said of the audio that it sent, or that it found unchanged.
package struct Fetched: Equatable, Sendable {
    package let notModified: Bool
    package let entityTag: String?
    package let lastModified: String?
}

/// Downloads users' URLs, a bounded number at a time.
package final class Fetcher: Sendable {
    package typealias Validators = (entityTag: String?, lastModified: String?)
    package typealias Progress = @Sendable (_ received: Int, _ total: Int?) -> Void
    package typealias Sink = @Sendable (UnsafeRawBufferPointer) throws -> Void

    let policy: AddressPolicy
    let userAgent: String
    let maxBytes: Int
    let timeouts: Timeouts
    let certificates: String?
    private let pool: BlockingPool
    private let capacity: Int
    private let admitted = Atomic(0)

    /// `concurrency` downloads run at once and `queue` more wait. Any beyond are `overloaded`.
    /// `certificates` is a PEM file to trust in place of the usual one.
    package init(
        policy: AddressPolicy, userAgent: String, maxBytes: Int, timeouts: Timeouts = Timeouts(),
        concurrency: Int = 32, queue: Int = 256, certificates: String? = nil
    ) {
        self.policy = policy
        self.userAgent = userAgent
        self.maxBytes = maxBytes
        self.timeouts = timeouts
        self.certificates = certificates
        pool = BlockingPool(width: concurrency)
        capacity = concurrency + queue
    }

    /// Downloads a URL, and passes its body block by block to `sink`, which may block. If this
    /// throws, discard what the sink has received.
    ///
    /// Throws `FetchError`, `CancellationError` within a second of a cancellation, or what `sink`
    /// throws.
    package func fetch(
        _ url: String, validators: Validators? = nil, progress: Progress? = nil,
        into sink: @escaping Sink
    ) async throws -> Fetched {
        let url = try AudioURL(url)
        try check(url)
        defer { admitted.subtract(1, ordering: .relaxed) }
        guard admitted.add(1, ordering: .relaxed).newValue <= capacity else {
            throw FetchError.overloaded
        }
        return try await Cancellation.run(on: pool) { cancellation in
            try Download(
                fetcher: self, validators: validators, cancellation: cancellation,
                progress: progress, sink: sink
            ).run(from: url)
        }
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
}
