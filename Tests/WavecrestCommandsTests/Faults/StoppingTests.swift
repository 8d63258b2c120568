import Glibc
import Testing
import WavecrestTestSupport

struct StoppingTests {
    private let audio = KnownAudio(0)

    @Test func aSecondServerOnTheStoreIsRefusedByName() async throws {
        let first = try await ServerProcess()
        let upload = try await first.beginUpload(of: audio)
        let second = try await wavecrest("serve", "--port", "0", "--store-dir", first.store)
        #expect(second.status != 0)
        #expect(second.errors.contains(first.store))
        #expect(second.errors.contains("process \(first.id)"))
        // It has not cleared away the first one's upload.
        try await upload.send(audio.file.suffix(1))
        #expect(audio.isMeasured(by: try await upload.response()))
        #expect(try await first.send("GET", "\(audio.path)/source").body == audio.file)
    }

    @Test func sigtermLetsWorkInFlightFinish() async throws {
        let server = try await ServerProcess(flags: ["--shutdown-grace", "10m"])
        let workers = try await warmWorkers(of: server)
        let upload = try await server.beginUpload(of: audio)
        // The start of a request keeps a connection open, so readiness can still be asked.
        let probe = try TestClient(port: server.port, sending: "GET /readyz HTTP/1.1\r\n")
        let idler = try TestClient(port: server.port)
        #expect(try await idler.request("GET", "/readyz").status == 200)

        server.signal(SIGTERM)
        #expect(try await idler.readToEnd().isEmpty)
        try await probe.send("Host: localhost\r\n\r\n")
        #expect(try await probe.response().status == 503)
        try await upload.send(audio.file.suffix(1))
        #expect(audio.isMeasured(by: try await upload.response()))
        #expect(try await server.status() == 0)
        #expect(workers.compactMap(ProcessFacts.init).isEmpty)
    }

    @Test func afterSigtermNewClientsAreServedWhileReadinessFails() async throws {
        let server = try await ServerProcess(flags: [
            "--shutdown-grace", "20m", "--shutdown-delay", "10m",
        ])
        #expect(server.log.prefix { $0 != "\n" }.contains(#""access":"open""#))
        server.signal(SIGTERM)
        try await waitUntil("it is not ready") {
            try await server.send("GET", "/readyz").status == 503
        }
        #expect(
            audio.isMeasured(
                by: try await server.send("POST", "/v1/peaks?count=1", body: audio.file)))
    }

    @Test func sigtermEndsItThoughNobodyReadsTheLog() async throws {
        // The log goes into a pipe that the server itself holds open. Only its first line is taken out.
        let directory = try TemporaryDirectory()
        let script = #"mkfifo "$0" && { head -n 1 "$0" >&2 & exec "$@" 2<>"$0"; }"#
        let server = try await ServerProcess(
            flags: ["--shutdown-grace", "1s"],
            launcher: ["sh", "-c", script, "\(directory.path)/pipe"])
        let client = try TestClient(port: server.port)
        for _ in 0..<400 {
            _ = try await client.request("GET", "/" + String(repeating: "a", count: 256))
        }
        server.signal(SIGTERM)
        #expect(try await server.status() == 0)
        withExtendedLifetime(directory) {}
    }

    @Test func sigtermEndsWhatOutlastsTheGrace() async throws {
        let server = try await ServerProcess(flags: ["--shutdown-grace", "1s"])
        let workers = try await warmWorkers(of: server)
        for worker in workers { kill(worker, SIGSTOP) }
        let upload = try TestClient(port: server.port)
        try await upload.sendRequest("POST", "/v1/peaks", body: audio.file)
        try await waitUntil("the decode has begun") {
            try await server.send("GET", "/metrics").text.contains("wavecrest_jobs_running 1")
        }
        server.signal(SIGTERM)
        #expect(try await server.status() == 0)
        await #expect(throws: (any Error).self) { try await upload.response() }
        #expect(workers.compactMap(ProcessFacts.init).isEmpty)
    }

    private func warmWorkers(of server: ServerProcess) async throws -> [Int32] {
        try await server.send("POST", "/v1/peaks", body: KnownAudio(1).file)
        let workers = try server.workers()
        try #require(!workers.isEmpty)
        return workers
    }
}
