import WavecrestSystem

/// Reads the head of one request, a whole line at a time, so that splits in the input cannot matter.
struct HeadParser {
    private let peer: SocketAddress
    /// The head so far, once its first line is read.
    private(set) var request: Request?
    private(set) var isComplete = false
    /// The bytes taken so far.
    private(set) var size = 0
    private var fieldBytes = 0
    private var authority: String?

    init(peer: SocketAddress) { self.peer = peer }

    /// Takes whole lines up to the end of the head, and gives the number of bytes taken.
    mutating func parse(_ input: Bytes, limits: ServerLimits) throws(HTTPError) -> Int {
        var taken = 0
        while !isComplete, taken < input.count {
            let rest = input.part(taken...)
            let count =
                request == nil
                ? try parseRequestLine(rest, limit: limits.maxRequestLine)
                : try parseFieldLine(rest, limits: limits)
            guard count > 0 else { break }
            taken += count
            size += count
        }
        return taken
    }

    /// RFC 9112 §3.
    private mutating func parseRequestLine(_ input: Bytes, limit: Int) throws(HTTPError) -> Int {
        let tlsHandshake: UInt8 = 22
        if input[0] == tlsHandshake {
            throw .malformed("This port speaks plain HTTP, not TLS. Use an http:// address.")
        }
        guard let line = try input.firstLine(limit: limit - size, else: .longTarget(limit)) else {
            return 0
        }
        // RFC 9112 §2.2: empty lines before a request are passed over.
        if line.isEmpty { return 2 }
        guard let first = line.firstIndex(ofByte: 32), let last = line.lastIndex(of: 32), first > 0,
            first < last,
            line[..<first].allSatisfy({ $0.isToken })
        else { throw .badRequestLine }
        let isHTTP10 = try Self.isHTTP10(line.part((last + 1)...))
        let method = line.part(..<first).text
        let target = try parseTarget(line.part(first + 1..<last), method: method)
        var request = Request(method: method, target: target, peer: peer)
        request.isHTTP10 = isHTTP10
        request.headers.reserve(bytes: 512)
        self.request = request
        return line.count + 2
    }

    /// RFC 9112 §2.3. A later minor version is served as 1.1 (RFC 9110 §6.2).
    private static func isHTTP10(_ version: Bytes) throws(HTTPError) -> Bool {
        guard version.count == 8, version.part(..<5).text == "HTTP/", version[5].isDigit,
            version[6] == UInt8(ascii: "."), version[7].isDigit
        else { throw .badRequestLine }
        guard version[5] == UInt8(ascii: "1") else {
            throw HTTPError(
                status: 505, message: "\(version.text) is not spoken here. Use HTTP/1.1.")
        }
        return version[7] == UInt8(ascii: "0")
    }

    /// RFC 9112 §3.2. Unencoded UTF-8 passes, because curl sends a query as it was typed.
    private mutating func parseTarget(_ bytes: Bytes, method: String) throws(HTTPError) -> String {
        let target = bytes.text
        // Decoding has replaced invalid UTF-8 with U+FFFD, so such a target no longer equals its
        // bytes. The first condition is a quick way to accept ordinary targets.
        guard
            bytes.reduce(0, { max($0, $1 &- 33) }) < 94
                || bytes.allSatisfy({ $0 > 32 && $0 != 127 }) && target.utf8.elementsEqual(bytes)
        else {
            throw .malformed(
                "The URL holds a space, a control character or invalid UTF-8. Percent-encode it.")
        }
        if bytes.first == UInt8(ascii: "/") || (target == "*" && method == "OPTIONS") {
            return target
        }
        if method == "CONNECT" {
            throw HTTPError(status: 501, message: "This is not a proxy. Request a path directly.")
        }
        let scheme = ["http://", "https://"].first {
            bytes.lazy.map(\.lowercased).starts(with: $0.utf8)
        }
        guard let start = scheme?.utf8.count else { throw .badRequestLine }
        let end = bytes[start...].firstIndex { $0.isAny(of: "/?") } ?? bytes.count
        guard start < end else { throw .badRequestLine }
        authority = bytes.part(start..<end).text
        let rest = bytes.part(end...)
        return rest.first == UInt8(ascii: "/") ? rest.text : "/" + rest.text
    }

    private mutating func parseFieldLine(
        _ input: Bytes, limits: ServerLimits
    ) throws(HTTPError) -> Int {
        let room = limits.maxHeaderBytes - fieldBytes
        guard let line = try input.firstLine(limit: room, else: .largeHeaders(limits)) else {
            return 0
        }
        if line.isEmpty {
            try settleHost()
            isComplete = true
        } else {
            if request?.headers.count == limits.maxHeaderCount {
                throw .largeHeaders(limits)
            }
            let field = try Headers.Field(line: line)
            request?.headers.append(checked: field)
        }
        fieldBytes += line.count + 2
        return line.count + 2
    }

    /// RFC 9112 §3.2: one valid `Host`, which an absolute URL overrides (§3.2.2).
    private mutating func settleHost() throws(HTTPError) {
        func isValid(_ host: String) -> Bool {
            // Repeated `Host` fields are joined by a comma, so this check refuses them too.
            host.withBytes { $0.allSatisfy { $0.isAlphanumeric || $0.isAny(of: ".:-_[]%~") } }
        }
        guard request?.headers["Host"].map(isValid) ?? request?.isHTTP10 ?? false,
            authority.map(isValid) ?? true
        else {
            throw .malformed("The Host header is missing, repeated or invalid. Send exactly one.")
        }
        if let authority { request?.headers["Host"] = authority }
    }
}

extension Headers.Field {
    /// RFC 9112 §5.
    init(line: Bytes) throws(HTTPError) {
        // §5.2
        if line.first?.isBlank == true {
            throw .malformed("A header is folded over several lines. Send it on one line.")
        }
        // §5.1: no space before the colon.
        guard let colon = line.firstIndex(ofByte: UInt8(ascii: ":")), colon > 0,
            line[..<colon].allSatisfy({ $0.isToken })
        else { throw .malformed("A header's name is invalid. Write each header as 'Name: value'.") }
        let value = line.part((colon + 1)...).trimmed
        guard value.allSatisfy({ $0.isFieldText }) else {
            throw .malformed("A header's value holds a control character. Remove it.")
        }
        self.init(name: line.part(..<colon), value: value)
    }
}

extension HTTPError {
    fileprivate static let badRequestLine = malformed(
        "The request line is invalid. Write it as 'GET /path HTTP/1.1'.")

    fileprivate static func longTarget(_ limit: Int) -> HTTPError {
        HTTPError(
            status: 414, message: "The URL is longer than the limit of \(limit) bytes. Shorten it.")
    }

    static func largeHeaders(_ limits: ServerLimits) -> HTTPError {
        HTTPError(
            status: 431,
            message: """
                The headers pass the limit of \(limits.maxHeaderCount) fields or \
                \(limits.maxHeaderBytes) bytes. Send fewer or shorter ones, such as cookies.
                """)
    }
}
