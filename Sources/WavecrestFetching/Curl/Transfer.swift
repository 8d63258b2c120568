import WavecrestSystem

/// How long a transfer may take.
package struct Timeouts: Sendable {
    /// To look the host up, connect, and agree on TLS.
    var connect: Duration
    /// To move the next kilobyte, so that a trickle counts as a stall.
    var stall: Duration
    /// For everything, redirects included.
    var total: Duration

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
struct Transfer {
    enum Body: Sendable {
        case bytes([UInt8])
        case file(FileDescriptor, Range<Int>)

        var count: Int {
            switch self {
            case .bytes(let bytes): bytes.count
            case .file(_, let range): range.count
            }
        }
    }

    var url: String
    var timeouts: Timeouts
    var cancellation: Cancellation
    var method = "GET"
    var headers: [String] = []
    var body: Body?
    var signing: (region: String, credentials: S3Credentials)?
    var certificates = Libcurl.certificates
    var keepsCookies = false
    var decodesContent = false
    /// Whether `http_proxy` and its kin apply. `admit` then sees only the proxy.
    var usesProxy = false
    /// Judges the resolved address of each new connection.
    var admit: (IPAddress) -> Bool = { _ in true }
}

/// The head of a reply.
struct Reply: Sendable {
    var status = 0
    /// By lowercase name.
    var headers: [String: String] = [:]
    var redirect: String?

    var contentLength: Int? { headers["content-length"].flatMap { Int($0) } }
}

/// Why no whole reply came.
enum TransferFailure: Error, Equatable {
    case addressRefused
    case unknownHost
    case unreachable
    case untrusted
    case timedOut
    case endedEarly
    case unknownEncoding
    case malformed

    /// The end of a sentence that begins with who was asked.
    var predicate: String {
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
