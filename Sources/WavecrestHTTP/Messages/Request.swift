import WavecrestSystem

/// The head of a request.
package struct Request: Sendable, Equatable {
    package var method: String
    /// The path and query exactly as sent.
    package var target: String
    package var headers: Headers
    package var peer: SocketAddress
    /// The body's size, unless it is chunked or absent.
    package var contentLength: Int?
    package var hasBody = false
    var isHTTP10 = false

    package init(method: String, target: String, headers: Headers = [:], peer: SocketAddress) {
        self.method = method
        self.target = target
        self.headers = headers
        self.peer = peer
    }

    package var path: Substring { Substring(target.utf8[..<(questionMark ?? target.endIndex)]) }

    package var query: Substring? { questionMark.map { Substring(target.utf8[$0...].dropFirst()) } }

    private var questionMark: String.Index? {
        target.withBytes { $0.firstIndex(of: UInt8(ascii: "?")) }
            .map { target.utf8.index(target.startIndex, offsetBy: $0) }
    }
}
