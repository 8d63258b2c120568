import Glibc
import Synchronization
import WavecrestFetching
import WavecrestHTTP
import WavecrestStore
import WavecrestSystem
import WavecrestTestSupport
import WavecrestViews

@testable import WavecrestService

let catalog = Catalog(maxPixels: 32_000_000)
let key = String(repeating: "k", count: 32)
let bearer = ["Authorization": "Bearer \(key)"]

/// A small WAV file. Each `number` gives another.
func tone(_ number: Int = 0, seconds: Double = 1) -> [UInt8] {
    wavFile(sine(440 + Double(number), seconds: seconds))
}

func id(of audio: [UInt8]) -> String { AudioID(hashing: audio).hex }

let formType = ["Content-Type": "multipart/form-data; boundary=b"]

/// A body of `formType`, with a file in each part.
func form(_ parts: KeyValuePairs<String, [UInt8]>) -> [UInt8] {
    parts.flatMap { name, file in
        let head =
            "--b\r\nContent-Disposition: form-data; name=\"\(name)\"; filename=\"a\"\r\n\r\n"
        return Array(head.utf8) + file + "\r\n".utf8
    } + "--b--\r\n".utf8
}

extension View {
    /// The start of a query that gives a view of two inputs `audio` as its other one.
    func query(against audio: [UInt8]) -> String {
        inputs.count > 1 ? "?against=\(id(of: audio))&" : "?"
    }
}

/// The whole service on a loopback port. Its URLs may reach loopback, and nothing else is named.
final class TestService: Sendable {
    private final class Lines: Sendable {
        let bytes = Mutex<[UInt8]>([])
    }

    let directory: TemporaryDirectory
    let running: RunningService
    private let log: Log
    private let lines = Lines()

    /// `views` join those of the catalog.
    init(
        views: [any View] = [], logLevel: Log.Level = .info,
        _ configure: (inout Configuration) -> Void = { _ in }
    ) throws {
        directory = try TemporaryDirectory()
        var configuration = Configuration()
        configuration.port = 0
        configuration.storeDirectory = directory.path
        configuration.workerExecutable = builtProgram("WavecrestTestWorker")
        configuration.allowedNetworks = [Network(cidr: "127.0.0.0/8")!]
        configure(&configuration)
        log = Log(format: .json, level: logLevel) { [lines] line in
            lines.bytes.withLock { $0 += line }
        }
        var catalog = Catalog(maxPixels: configuration.maxPixels)
        catalog.views += views
        running = try RunningService(configuration, catalog: catalog, log: log)
    }

    var backend: Backend { running.service.backend }
    var store: Store { backend.storage.store }

    var logText: String {
        log.flush()
        return lines.bytes.withLock { String(decoding: $0, as: UTF8.self) }
    }

    @discardableResult
    func send(
        _ method: String, _ target: String, _ headers: [String: String] = [:], body: [UInt8]? = nil
    ) async throws -> TestResponse {
        try await TestClient(port: running.port).request(
            method, target, headers: headers, body: body)
    }

    func get(_ target: String, _ headers: [String: String] = [:]) async throws -> TestResponse {
        try await send("GET", target, headers)
    }

    /// Stores audio and gives its path, `/v1/audio/ID`.
    @discardableResult
    func upload(_ audio: [UInt8], _ query: String = "") async throws -> String {
        let reply = try await send("POST", "/v1/audio?\(query)", bearer, body: audio)
        guard let id = reply.json.id.string else { throw NeverHappened(what: reply.text) }
        return "/v1/audio/\(id)"
    }

    /// A figure of `/metrics`, such as `decodes_total`.
    func metric(_ name: String) async throws -> Int? {
        let line = try await get("/metrics", bearer).text.split(separator: "\n").first {
            $0.hasPrefix("wavecrest_\(name) ")
        }
        return line.flatMap { Int($0.split(separator: " ")[1]) }
    }
}

/// A web server whose reply a test can change.
final class Origin: Sendable {
    private final class Site: Responder {
        let state = Mutex((reply: Response(), requests: [Request]()))

        func respond(to request: Request) -> Disposition {
            state.withLock { state in
                state.requests.append(request)
                let isHeld = state.reply.headers["ETag"].map(request.matches) ?? false
                return .now(isHeld ? Response(status: 304) : state.reply)
            }
        }

        func refusal(for error: HTTPError, request: Request?) -> Response {
            Response(status: error.status)
        }
    }

    private let site = Site()
    private let server: Server

    init(_ audio: [UInt8]) throws {
        server = try Server(host: "127.0.0.1", port: 0, responder: site)
        serve(audio)
        server.start()
    }

    var address: String { "http://127.0.0.1:\(server.port)/a.wav" }
    var requests: [Request] { site.state.withLock { $0.requests } }

    /// As a parameter of a query.
    func url(_ query: String = "") -> String { "url=\(Query.encode(address + query))" }

    func serve(_ audio: [UInt8]) {
        site.state.withLock {
            $0.reply = Response(headers: ["ETag": "\"\(id(of: audio))\""], body: .bytes(audio))
        }
    }

    func fail(with status: Int) { site.state.withLock { $0.reply = Response(status: status) } }
}

/// Stands in for the worker's executable, and holds each worker back until it is opened.
struct Gate {
    private let directory: TemporaryDirectory
    let executable: String

    /// `command` is what a worker then runs.
    init(then command: String = "exec \(builtProgram("WavecrestTestWorker")) \"$@\"") throws {
        directory = try TemporaryDirectory()
        executable = "\(directory.path)/worker"
        try directory.write(Array(command.utf8), named: "command")
        try systemCall { symlink(projectFile("Tests/gate.sh"), executable) }
    }

    func open() throws { try directory.write([], named: "open") }
}

/// Runs `count` copies of `work` at once.
func together<Value: Sendable>(
    _ count: Int, _ work: @escaping @Sendable (Int) async throws -> Value
) async throws -> [Value] {
    try await withThrowingTaskGroup { group in
        for index in 0..<count { group.addTask { try await work(index) } }
        return try await group.reduce(into: []) { $0.append($1) }
    }
}
