import Synchronization
import Testing
import WavecrestHTTP
import WavecrestTestSupport

/// Answers by a closure, and refuses with the error's message.
struct Answer: Responder {
    let answer: @Sendable (Request) -> Disposition

    func respond(to request: Request) -> Disposition { answer(request) }

    func refusal(for error: HTTPError, request: Request?) -> Response {
        Response(status: error.status, text: error.message)
    }
}

extension Response {
    init(status: Int = 200, text: String) {
        self.init(status: status, body: .bytes(Array(text.utf8)))
    }
}

/// Replies with the body if there is one, and else with the method and target.
@Sendable func echo(_ request: Request) -> Disposition {
    request.hasBody ? .later(echoBody) : .now(Response(text: "\(request.method) \(request.target)"))
}

@Sendable func echoBody(_ body: RequestBody) async -> Response {
    var bytes: [UInt8] = []
    do {
        while let block = try await body.next() { bytes += block }
        return Response(body: .bytes(bytes))
    } catch {
        return Response(status: error.status, text: error.message)
    }
}

extension ServerLimits {
    /// Limits under which no timeout runs out, however slow the machine is.
    static var patient: ServerLimits {
        [\ServerLimits.headerTimeout, \.bodyTimeout, \.writeTimeout, \.idleTimeout]
            .reduce(ServerLimits()) { $0.with($1, .seconds(600)) }
    }

    func with<Value>(_ limit: WritableKeyPath<ServerLimits, Value>, _ value: Value) -> ServerLimits
    {
        var limits = self
        limits[keyPath: limit] = value
        return limits
    }
}

/// Runs `body` against a server on loopback.
func withServer(
    _ answer: Answer = Answer(answer: echo), host: String = "127.0.0.1",
    limits: ServerLimits = .patient, _ body: (Server) async throws -> Void
) async throws {
    let server = try Server(host: host, port: 0, limits: limits, responder: answer)
    server.start()
    try await body(server)
    await server.shutdown(grace: .zero)
}

extension Server {
    func connect() throws -> TestClient { try TestClient(port: port) }
}

/// A number that a responder and its test share.
final class Counter: Sendable {
    private let count = Atomic(0)

    var value: Int { count.load(ordering: .sequentiallyConsistent) }

    func add(_ amount: Int = 1) { count.add(amount, ordering: .sequentiallyConsistent) }

    func reaches(_ target: Int = 1) async {
        await #expect(throws: Never.self) { try await waitUntil { value >= target } }
    }
}

/// Bytes in which a lost, repeated or misplaced block shows.
func pattern(_ count: Int) -> [UInt8] {
    var random = SeededRandom(seed: count)
    var bytes = (0..<min(count, 4099)).map { _ in UInt8.random(in: 0...255, using: &random) }
    while bytes.count < count { bytes += bytes }
    return Array(bytes.prefix(count))
}

extension [UInt8] {
    /// Pieces of random sizes, as a network might deliver them.
    func cut(upTo longest: Int, using random: inout SeededRandom) -> [ArraySlice<UInt8>] {
        var pieces = [ArraySlice<UInt8>]()
        var rest = self[...]
        while !rest.isEmpty {
            let count = Int.random(in: 1...longest, using: &random)
            pieces.append(rest.prefix(count))
            rest = rest.dropFirst(count)
        }
        return pieces
    }
}

extension TestClient {
    /// Sends until the socket has taken nothing for a while, or `limit` bytes, and gives the count.
    func sendUntilHeldBack(limit: Int) async throws -> Int {
        let block = [UInt8](repeating: 0, count: 1 << 20)
        var sent = 0
        var refusals = 0
        while sent < limit, refusals < 20 {
            let count = try offer(block)
            sent = sent + count
            refusals = count == 0 ? refusals + 1 : 0
            if count == 0 { try await Task.sleep(for: .milliseconds(10)) }
        }
        return sent
    }
}
