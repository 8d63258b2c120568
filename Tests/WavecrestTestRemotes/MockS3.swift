import Synchronization
import WavecrestHTTP

/// A bucket in memory that speaks enough of S3 for objects of one part, and fails when it is told to.
package final class MockS3: Sendable {
    /// Returns the reply to give instead of S3's, or nil to let the request through.
    package typealias Fault = @Sendable (Request, _ keyExists: Bool) -> Response?

    private final class Objects: Responder {
        struct State {
            var objects: [String: [UInt8]] = [:]
            var requests: [Request] = []
            var fault: Fault = { _, _ in nil }
        }

        let state = Mutex(State())

        func respond(to request: Request) -> Disposition {
            .later { body in
                var bytes: [UInt8] = []
                while let block = try? await body.next() { bytes += block }
                return self.state.withLock { state in
                    state.requests.append(request)
                    return state.fault(request, state.objects[String(request.path)] != nil)
                        ?? Self.answer(request, bytes, in: &state.objects)
                }
            }
        }

        func refusal(for error: HTTPError, request: Request?) -> Response {
            Response(status: error.status)
        }

        private static func answer(
            _ request: Request, _ body: [UInt8], in objects: inout [String: [UInt8]]
        ) -> Response {
            let path = String(request.path)
            let missing = MockS3.error("NoSuchKey", status: 404)
            switch (request.method, request.headers["x-amz-copy-source"]) {
            case ("PUT", let source?):
                guard let bytes = objects[source] else { return missing }
                objects[path] = bytes
                return Response("<CopyObjectResult><ETag>tag</ETag></CopyObjectResult>")
            case ("PUT", nil):
                objects[path] = body
                return Response(headers: ["ETag": "tag"])
            case ("DELETE", _):
                objects[path] = nil
                return Response(status: 204)
            default:
                guard let query = request.query else {
                    return objects[path].map { Response(body: .bytes($0)) } ?? missing
                }
                func value(_ name: String) -> String {
                    let pair = query.split(separator: "&").first { $0.hasPrefix("\(name)=") }
                    return String(pair?.dropFirst(name.count + 1) ?? "").replacing("%2F", with: "/")
                }
                let keys = objects.keys.map { String($0.dropFirst(path.count + 1)) }.sorted()
                    .filter { $0.hasPrefix(value("prefix")) && $0 > value("start-after") }
                return Response(
                    "<ListBucketResult>\(keys.map { "<Key>\($0)</Key>" }.joined())</ListBucketResult>"
                )
            }
        }
    }

    /// The scheme, host and port.
    package let origin: String
    private let server: Server
    private let bucket = Objects()

    package init() throws {
        server = try Server(host: "127.0.0.1", port: 0, responder: bucket)
        origin = "http://127.0.0.1:\(server.port)"
        server.start()
    }

    package static func error(_ code: String, status: Int) -> Response {
        Response("<Error><Code>\(code)</Code></Error>", status: status)
    }

    package var url: String { "\(origin)/bucket" }
    package var requests: [Request] { bucket.state.withLock { $0.requests } }

    /// How many objects have this text in their keys.
    package func count(_ text: String) -> Int {
        bucket.state.withLock { $0.objects.keys.count { $0.contains(text) } }
    }

    package func fail(with fault: @escaping Fault) { bucket.state.withLock { $0.fault = fault } }
    package func recover() { fail { _, _ in nil } }
}
