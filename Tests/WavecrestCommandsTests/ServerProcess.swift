import Foundation
import Synchronization
import WavecrestSystem
import WavecrestTestSupport

let program = builtProgram("wavecrest")

@discardableResult
func wavecrest(_ arguments: String..., input: [UInt8] = [], environment: [String: String] = [:])
    async throws -> ProgramResult
{
    try await runProgram([program] + arguments, input: input, environment: environment)
}

/// `wavecrest serve` on a free loopback port. It is killed when it is let go of.
final class ServerProcess: Sendable {
    private final class Ending: Sendable {
        let status = Mutex<Int32?>(nil)
    }

    let id: Int32
    let port: Int
    let store: String
    private let directory: TemporaryDirectory
    private let ending = Ending()

    /// `launcher` is a program that becomes the server, such as `prlimit`.
    init(
        store: String? = nil, flags: [String] = [], environment: [String: String] = [:],
        launcher: [String] = []
    ) async throws {
        directory = try TemporaryDirectory()
        self.store = store ?? "\(directory.path)/store"
        let process = Process()
        let logPath = try directory.write([], named: "log")
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments =
            environment.map { "\($0)=\($1)" } + launcher + [
                program, "serve", "--port", "0", "--store-dir", self.store,
            ] + flags
        process.standardError = try FileHandle(forWritingTo: URL(filePath: logPath))
        process.terminationHandler = { [ending] process in
            ending.status.withLock { $0 = process.terminationStatus }
        }
        try process.run()
        id = process.processIdentifier

        var found: Int?
        try await waitUntil("the server listens") { [ending] in
            let hasEnded = ending.status.withLock { $0 != nil }
            let log = String(decoding: try Files.read(logPath), as: UTF8.self)
            found = log.firstMatch(of: #/http://[\d.]+:(\d+)"/#).flatMap { Int($0.1) }
            if found == nil && hasEnded { throw NeverHappened(what: "listening: \(log)") }
            return found != nil
        }
        port = found ?? 0
    }

    deinit { signal(SIGKILL) }

    /// What it has written to standard error.
    var log: String {
        String(decoding: (try? Files.read("\(directory.path)/log")) ?? [], as: UTF8.self)
    }

    func signal(_ number: Int32) { ending.status.withLock { if $0 == nil { kill(id, number) } } }

    /// Waits for its end, and gives its exit status or the signal that ended it.
    @discardableResult
    func status() async throws -> Int32 {
        try await waitUntil("the server has ended") { ending.status.withLock { $0 != nil } }
        return ending.status.withLock { $0 ?? -1 }
    }

    @discardableResult
    func send(
        _ method: String, _ target: String, headers: [String: String] = [:], body: [UInt8]? = nil
    ) async throws -> TestResponse {
        try await TestClient(port: port).request(method, target, headers: headers, body: body)
    }
}
