import Foundation
import WavecrestSystem

/// A reply as it came over the wire, but for its chunking.
package struct TestResponse: Sendable {
    package let status: Int
    /// By lower-case name, with repeated fields joined by commas.
    package let headers: [String: String]
    package var body: [UInt8] = []

    package var text: String { String(decoding: body, as: UTF8.self) }

    /// A header, by its name in any case.
    package subscript(name: String) -> String? { headers[name.lowercased()] }
}

/// One connection to a server on loopback. It shares no parsing with the server that it tests.
package actor TestClient {
    package enum Failure: Error, Equatable {
        case closed, timedOut
        case malformed(String)
    }

    private let authority: String
    private var socket: Socket?
    private var received: ArraySlice<UInt8> = []

    /// `greeting` is a short text to send at once, before any other task can run.
    package init(port: Int, ipv6: Bool = false, sending greeting: String = "") throws {
        guard let address = SocketAddress(ipv6 ? "::1" : "127.0.0.1", port: UInt16(port)) else {
            throw Failure.closed
        }
        authority = address.description
        let socket = try Socket.connected(to: address)
        if !greeting.isEmpty { _ = try socket.send(ArraySlice(greeting.utf8)) }
        self.socket = socket
    }

    /// Sends a request and reads its reply. `Host` and `Content-Length` are added unless given.
    package func request(
        _ method: String, _ target: String, headers: [String: String] = [:], body: [UInt8]? = nil
    ) async throws -> TestResponse {
        try await sendRequest(method, target, headers: headers, body: body)
        return try await response(toHead: method == "HEAD")
    }

    package func sendRequest(
        _ method: String, _ target: String, headers: [String: String] = [:], body: [UInt8]? = nil
    ) async throws {
        var fields = headers.sorted { $0.key < $1.key }
        let names = Set(headers.keys.map { $0.lowercased() })
        if !names.contains("host") { fields.append(("Host", authority)) }
        if let body, names.isDisjoint(with: ["content-length", "transfer-encoding"]) {
            fields.append(("Content-Length", "\(body.count)"))
        }
        let lines = ["\(method) \(target) HTTP/1.1"] + fields.map { "\($0): \($1)" } + ["", ""]
        try await send(Array(lines.joined(separator: "\r\n").utf8) + (body ?? []))
    }

    package func send(_ text: String) async throws { try await send(Array(text.utf8)) }

    package func send(_ bytes: [UInt8]) async throws {
        var rest = bytes[...]
        while !rest.isEmpty { rest = rest.dropFirst(try await whenReady { try $0.send(rest) }) }
    }

    /// Sends what the socket takes without waiting, and gives its size.
    package func offer(_ bytes: [UInt8]) throws -> Int { try socket?.send(bytes[...]) ?? 0 }

    /// The next reply, which may be `100 Continue`.
    package func response(toHead: Bool = false) async throws -> TestResponse {
        var response = try await responseHead()
        if toHead || [100, 204, 304].contains(response.status) { return response }
        if response["Transfer-Encoding"] == "chunked" {
            while let chunk = try await chunk() { response.body += chunk }
        } else if let length = response["Content-Length"].flatMap({ Int($0) }) {
            response.body = try await read(length)
        } else {
            response.body = try await readToEnd()
        }
        return response
    }

    /// The next reply without its body, for a test that reads that with `chunk` or `read`.
    package func responseHead() async throws -> TestResponse {
        let first = try await line()
        guard first.hasPrefix("HTTP/1.1 "), let status = Int(first.dropFirst(9).prefix(3)) else {
            throw Failure.malformed(first)
        }
        var fields: [(String, String)] = []
        while case let line = try await line(), !line.isEmpty {
            guard let colon = line.firstRange(of: ": ") else { throw Failure.malformed(line) }
            fields.append(
                (line[..<colon.lowerBound].lowercased(), String(line[colon.upperBound...])))
        }
        return TestResponse(status: status, headers: Dictionary(fields) { "\($0), \($1)" })
    }

    /// The next chunk of a streamed body, or `nil` at its end.
    package func chunk() async throws -> [UInt8]? {
        let sizeLine = try await line()
        guard let size = Int(sizeLine, radix: 16) else { throw Failure.malformed(sizeLine) }
        let chunk = try await read(size)
        guard try await line().isEmpty else { throw Failure.malformed("overlong chunk") }
        return size == 0 ? nil : chunk
    }

    package func read(_ count: Int) async throws -> [UInt8] {
        while received.count < count { guard try await fill() else { throw Failure.closed } }
        defer { received = received.dropFirst(count) }
        return Array(received.prefix(count))
    }

    /// All that comes until the server closes. A reset throws.
    package func readToEnd() async throws -> [UInt8] {
        while try await fill() {}
        return try await read(received.count)
    }

    /// Half-closes: the reply can still be read.
    package func finishSending() { socket?.finishSending() }

    package func close() { socket = nil }

    /// Leaves so that the server knows at once, which a plain close does not tell it.
    package func reset() { socket.take()?.resetOnClose() }

    private func line() async throws -> String {
        while true {
            if let end = received.firstIndex(of: 10) {
                let line = try await read(end - received.startIndex + 1)
                guard line.suffix(2) == [13, 10] else { throw Failure.malformed("bare LF") }
                return String(decoding: line.dropLast(2), as: UTF8.self)
            }
            guard try await fill() else { throw Failure.closed }
        }
    }

    private func fill() async throws -> Bool {
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 256 * 1024, alignment: 1)
        defer { buffer.deallocate() }
        let count = try await whenReady { try $0.receive(into: buffer) }
        received += UnsafeBufferPointer(
            start: buffer.baseAddress?.assumingMemoryBound(to: UInt8.self), count: count)
        return count > 0
    }

    /// Polling holds no thread, however many clients wait.
    private func whenReady(_ attempt: (Socket) throws -> Int?) async throws -> Int {
        let deadline = ContinuousClock.now + .seconds(120)
        var pause = Duration.microseconds(200)
        while true {
            guard let socket else { throw Failure.closed }
            if let count = try attempt(socket) { return count }
            guard ContinuousClock.now < deadline else { throw Failure.timedOut }
            try await Task.sleep(for: pause)
            pause = min(pause * 2, .milliseconds(20))
        }
    }
}
