import Glibc
import Synchronization
import WavecrestHTTP
import WavecrestSystem

/// A server on loopback that answers by a closure, and remembers what it was asked.
package final class Origin: Sendable {
    /// It is given each request, and how many came before it.
    package typealias Answer = @Sendable (Request, Int) throws -> Response

    private final class Script: Responder {
        let requests = Mutex<[Request]>([])
        let answer: Answer

        init(_ answer: @escaping Answer) { self.answer = answer }

        func respond(to request: Request) -> Disposition {
            let number = requests.withLock {
                $0.append(request)
                return $0.count - 1
            }
            return .later { body in
                while (try? await body.next()) != nil {}
                return (try? self.answer(request, number)) ?? Response(status: 599)
            }
        }

        func refusal(for error: HTTPError, request: Request?) -> Response {
            Response(status: error.status)
        }
    }

    package let server: Server
    package let url: String
    private let script: Script

    package init(host: String = "127.0.0.1", _ answer: @escaping Answer) throws {
        script = Script(answer)
        server = try Server(host: host, port: 0, responder: script)
        url = "http://\(host):\(server.port)"
        server.start()
    }

    package convenience init(host: String = "127.0.0.1", always response: Response) throws {
        try self.init(host: host) { _, _ in response }
    }

    package var requests: [Request] { script.requests.withLock { $0 } }
}

extension Response {
    package init(_ text: String, status: Int = 200, headers: Headers = [:]) {
        self.init(status: status, headers: headers, body: .bytes(Array(text.utf8)))
    }

    package static func redirect(_ location: String, status: Int = 302) -> Response {
        Response("moved", status: status, headers: ["Location": location])
    }

    /// Promises `length` bytes, and closes the connection after `text`.
    package static func cutShort(_ text: String, of length: Int, headers: Headers = [:]) throws
        -> Response
    {
        Response(headers: headers, body: .file(try .inMemory(Array(text.utf8)), 0..<length))
    }

    /// Sends `piece` again and again, until the client leaves.
    package static func endless(_ piece: [UInt8], every pause: Duration) -> Response {
        Response(
            body: .stream { stream in
                while (try? await stream.write(piece)) != nil {
                    guard (try? await Task.sleep(for: pause)) != nil else { return }
                }
            })
    }
}

/// A port of loopback that refuses connections, and that no one else can take meanwhile.
package final class DeadPort: Sendable {
    package let url: String
    private let socket = FileDescriptor(
        owning: Glibc.socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0))

    package init() throws {
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let raw = socket.raw
        try withUnsafeMutableBytes(of: &address) { bytes in
            let generic = bytes.assumingMemoryBound(to: sockaddr.self).baseAddress
            try systemCall { bind(raw, generic, size) }
            try systemCall { getsockname(raw, generic, &size) }
        }
        url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
    }
}
