import Testing
import WavecrestSystem
import WavecrestTestSupport

@Suite(.serialized) struct CrowdTests {
    private let audio = KnownAudio(0)

    @Test(.enabled(if: descriptorLimit() >= 8000, "It needs `ulimit -n 8000`."))
    func othersAreServedBesideFiveThousandIdlers() async throws {
        let server = try await ServerProcess()
        try await expectUploadsWork(on: server)
        let before = try server.peakMegabytes
        let starts = [
            "", "GET /healthz HTTP/1.1\r\nCookie: ",
            "POST /v1/peaks HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n",
        ]
        var crowd: [TestClient] = []
        for index in 0..<5000 {
            crowd.append(try TestClient(port: server.port, sending: starts[index % 3]))
            // Clients are let in by turn, so this also keeps the kernel's queue short.
            if index % 500 == 499 {
                #expect(try await server.send("GET", "/healthz").status == 200)
            }
        }
        // On a slow machine, the first have timed out by now.
        for index in crowd.indices where index % 3 != 0 { _ = try? await crowd[index].offer([65]) }
        try await expectUploadsWork(on: server)
        let growth = try server.peakMegabytes - before
        #expect(growth < 50)
        // The crowd has none. That of the last upload may outlast its reply by a moment.
        #expect(try server.temporaryFiles.count <= 1)
        withExtendedLifetime(crowd) {}
    }

    @Test func uploadsAtOnceShareABoundedSpool() async throws {
        // The spool then takes 256 MiB, and 320 are sent.
        let server = try await ServerProcess(flags: ["--max-upload", "8MiB"])
        try await expectUploadsWork(on: server)
        let before = try server.peakMegabytes
        let body = [UInt8](repeating: 0, count: (8 << 20) - 1)
        let crowd = try (0..<40).map { _ in try TestClient(port: server.port) }
        try await withThrowingTaskGroup { group in
            for client in crowd {
                group.addTask {
                    let length = ["Content-Length": "\(body.count + 1)"]
                    try await client.sendRequest("POST", "/v1/peaks", headers: length)
                    // One that is refused may be cut off before it has finished.
                    try? await client.send(body)
                }
            }
            try await group.waitForAll()
        }
        try await waitUntil("an upload is refused") {
            try await server.send("GET", "/metrics").text.contains(#"status="503""#)
        }
        let spooled = try server.temporaryFiles.reduce(0) { $0 + (Files.status($1)?.st_size ?? 0) }
        #expect(spooled <= 256 << 20)
        #expect(try server.peakMegabytes - before < 100)
        #expect(audio.isMeasured(by: try await server.send("GET", "\(audio.path)/peaks?count=1")))

        for client in crowd { await client.reset() }
        try await waitUntil("the spool is empty") { try server.temporaryFiles.isEmpty }
        try await expectUploadsWork(on: server)
    }

    private func expectUploadsWork(on server: ServerProcess) async throws {
        let reply = try await server.send("POST", "/v1/peaks?count=1", body: audio.file)
        #expect(audio.isMeasured(by: reply), "\(reply.text)")
    }
}
