import Testing
import WavecrestTestSupport

/// A launcher that gives its program a private disk of 2 MB at `path`.
private func smallDisk(at path: String) -> [String] {
    ["unshare", "-rm", "sh", "-c", #"mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@""#, path]
}

private let needsSmallDisk = ConditionTrait.enabled("It needs user namespaces.") {
    try await runProgram(smallDisk(at: "/tmp") + ["true"]).status == 0
}

struct ShortageTests {
    @Test(needsSmallDisk) func unpinnedAudioMakesRoomOnAFullDisk() async throws {
        let disk = try TemporaryDirectory()
        let server = try await ServerProcess(
            store: "\(disk.path)/store", launcher: smallDisk(at: disk.path))
        let audio = (0..<12).map { KnownAudio($0, frames: 50000) }
        for (number, audio) in audio.enumerated() {
            let reply = try await server.send(
                "POST", "/v1/audio?pin=\(number == 0)", body: audio.file)
            #expect(reply.status == 201, "\(reply.text)")
        }
        #expect(try await server.send("GET", "\(audio[0].path)/source").body == audio[0].file)
        #expect(try await server.send("GET", "/readyz").status == 200)
        try await waitUntil("it is logged") { server.log.contains("Unpinned audio is evicted") }
        withExtendedLifetime(disk) {}
    }

    @Test(needsSmallDisk) func aFullDiskIsAnErrorUntilThereIsRoom() async throws {
        let disk = try TemporaryDirectory()
        let server = try await ServerProcess(
            store: "\(disk.path)/store", launcher: smallDisk(at: disk.path))
        let audio = (0..<30).map { KnownAudio($0, frames: 50000) }
        var replies: [TestResponse] = []
        while replies.count < audio.count, replies.last?.status ?? 201 == 201 {
            let file = audio[replies.count].file
            replies.append(try await server.send("POST", "/v1/audio?pin=true", body: file))
        }
        let refusal = replies.removeLast()
        #expect(refusal.status == 507)
        #expect(refusal.code == "store-full")
        #expect(refusal.text.contains("disk is full"))
        try #require(replies.count >= 2)
        #expect(try await server.send("GET", "/readyz").status == 503)
        #expect(
            try await server.send("GET", "/metrics").text.contains("wavecrest_store_disk_full 1"))
        try await waitUntil("it is logged") { server.log.contains("Nothing is left to evict") }

        let large = audio[0].file + [UInt8](repeating: 0, count: 3 << 20)
        #expect(try await server.send("POST", "/v1/peaks", body: large).code == "store-full")
        for stored in audio.prefix(replies.count) {
            #expect(
                stored.isMeasured(by: try await server.send("GET", "\(stored.path)/peaks?count=1")))
        }
        #expect(try await server.send("GET", "\(audio[0].path)/analysis").status == 200)
        try await expectRest(of: server)

        for stored in audio.prefix(2) { try await server.send("DELETE", stored.path) }
        let refused = audio[replies.count]
        #expect(
            try await server.send("POST", "/v1/audio?pin=true", body: refused.file).status == 201)
        #expect(try await server.send("GET", "\(refused.path)/source").body == refused.file)
        #expect(try await server.send("GET", "/readyz").status == 200)
        withExtendedLifetime(disk) {}
    }

    @Test func withNoDescriptorsItWaitsAndRecovers() async throws {
        let server = try await ServerProcess()
        func limitDescriptors(to count: Int) async throws {
            let result = try await runProgram([
                "prlimit", "--pid=\(server.id)", "--nofile=\(count):",
            ])
            try #require(result.status == 0, "\(result.errors)")
        }
        let stored = KnownAudio(0)
        let new = KnownAudio(1)
        let client = try TestClient(port: server.port)
        #expect(try await client.request("POST", "/v1/audio", body: stored.file).status == 201)

        try await limitDescriptors(to: 3)
        #expect(
            stored.isMeasured(by: try await client.request("GET", "\(stored.path)/peaks?count=1")))
        for refusal in [
            try await client.request("GET", "\(stored.path)/source"),
            try await client.request("POST", "/v1/audio", body: new.file),
        ] {
            #expect(refusal.code == "overloaded", "\(refusal.text)")
            #expect(refusal["Retry-After"] != nil, "\(refusal.text)")
        }
        let waiting = try TestClient(port: server.port)
        try await waiting.sendRequest("GET", "\(stored.path)/source")
        try await expectRest(of: server)

        try await limitDescriptors(to: 256)
        #expect(try await waiting.response().body == stored.file)
        #expect(
            new.isMeasured(by: try await server.send("POST", "/v1/peaks?count=1", body: new.file)))
    }

    @Test func theFirstHashNeedsNoDescriptor() async throws {
        let server = try await ServerProcess()
        let client = try TestClient(port: server.port)
        #expect(try await client.request("GET", "/healthz").status == 200)
        let limit = try await runProgram(["prlimit", "--pid=\(server.id)", "--nofile=3:"])
        try #require(limit.status == 0, "\(limit.errors)")
        #expect(try await client.request("GET", "/openapi.yaml")["ETag"] != nil)
    }

    @Test func aFetchRecoversFromAShortageAtTheFirst() async throws {
        let server = try await ServerProcess(flags: ["--allowed-networks", "127.0.0.0/8"])
        let client = try TestClient(port: server.port)
        let target = "/v1/peaks?url=http://127.0.0.1:\(server.port)/v1/audio/demo/source"
        #expect(try await client.request("GET", "/healthz").status == 200)
        for (descriptors, works) in [(3, false), (256, true)] {
            let limit = ["prlimit", "--pid=\(server.id)", "--nofile=\(descriptors):"]
            try #require(try await runProgram(limit).status == 0)
            #expect(try await (client.request("GET", target).status == 200) == works)
        }
    }

    @Test func idleClientsCannotTakeAllDescriptors() async throws {
        let server = try await ServerProcess(launcher: ["prlimit", "--nofile=160"])
        let idlers = try (0..<200).map { _ in try TestClient(port: server.port) }
        let audio = KnownAudio(0)
        #expect(
            audio.isMeasured(
                by: try await server.send("POST", "/v1/peaks?count=1", body: audio.file)))
        #expect(try await idlers[0].readToEnd().isEmpty)
    }

    /// A server that spins uses all the time it is given. A slow machine can only make that less.
    private func expectRest(of server: ServerProcess) async throws {
        let before = try #require(ProcessFacts(server.id)).ticks
        let start = ContinuousClock.now
        try await Task.sleep(for: .seconds(1))
        let ticks = try #require(ProcessFacts(server.id)).ticks - before
        #expect(Duration.milliseconds(10 * ticks) < start.duration(to: .now) / 5)
    }
}
