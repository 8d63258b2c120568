import WavecrestSystem

/// How long a transfer may take.
package struct Timeouts: Sendable {
    /// To look the host up, connect, and agree on TLS.
    package var connect: Duration
    /// To transfer each further kilobyte. A server that sends a byte now and then counts as
    /// stalled.
    package var stall: Duration
    /// For everything, redirects included.
    package var total: Duration

    package init(
        connect: Duration = .seconds(10), stall: Duration = .seconds(30),
        total: Duration = .seconds(1800)
    ) {
        self.connect = connect
        self.stall = stall
        self.total = total
    }
}

/// One HTTP request. Redirects are not followed.
package struct Transfer {
    package enum Body: Sendable {
        case bytes([UInt8])
        case file(FileDescriptor, Range<Int>)

        package var count: Int {
            switch self {
            case .bytes(let bytes): bytes.count
            case .file(_, let range): range.count
            }
        }
    }

    package var url: String
    package var timeouts: Timeouts
    package var cancellation: Cancellation
    package var method = "GET"
    package var headers: [String] = []
    package var body: Body?
    /// With these, libcurl signs the request for S3 (AWS Signature Version 4).
    package var signing: (region: String, accessKey: String, secretKey: String)?
    package var certificates = Libcurl.certificates
    package var keepsCookies = false
    package var decodesContent = false
    /// Whether SHOUTcast's status line, "ICY 200 OK", counts as HTTP.
    package var acceptsICY = false
    /// Whether `http_proxy` and its kin apply. `admit` then sees only the proxy.
    package var usesProxy = false
    /// Decides whether a connection may be opened to this resolved address.
    package var admit: (IPAddress) -> Bool = { _ in true }

    package init(url: String, timeouts: Timeouts, cancellation: Cancellation) {
        self.url = url
        self.timeouts = timeouts
        self.cancellation = cancellation
    }
}

/// The head of a reply.
package struct ReplyHead: Sendable {
    package var status = 0
    /// By lowercase name.
    package var headers: [String: String] = [:]
    /// The absolute URL that it redirects to. An origin may put any bytes in it.
    package var redirect: [UInt8]?

    package var contentLength: Int? { headers["content-length"].flatMap { Int($0) } }
}

/// Why no whole reply came.
package enum TransferFailure: Error, Equatable {
    case addressRefused
    case unknownHost
    case unreachable
    case untrusted
    case timedOut
    case endedEarly
    case unknownEncoding
    case malformed

    /// The failure as the end of a sentence, such as "The bucket " + "could not be reached".
    package var predicate: String {
        switch self {
        case .addressRefused: "has an address that is not allowed"
        case .unknownHost: "has a host name that is not known"
        case .unreachable: "could not be reached"
        case .untrusted: "has no working HTTPS, or a certificate that is not trusted"
        case .timedOut: "took too long to answer"
        case .endedEarly: "ended its reply early"
        case .unknownEncoding: "sent a compressed reply that could not be unpacked"
        case .malformed: "did not answer in valid HTTP"
        }
    }
}
