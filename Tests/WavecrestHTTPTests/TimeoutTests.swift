import Testing
import WavecrestHTTP
import WavecrestSystem
import WavecrestTestSupport

@Suite struct TimeoutTests {
    private let brief = Duration.milliseconds(300)

    /// Sends a byte now and then, more often than any timeout, until a reply comes.
    private func dribble(on client: TestClient) async throws -> TestResponse {
        let dribbler = Task {
            for _ in 0..<10000 {
                try await client.send("x")
                try await Task.sleep(for: .milliseconds(20))
            }
        }
        defer { dribbler.cancel() }
        return try await client.response()
    }

    @Test func aSilentClientIsClosedWithoutAReply() async throws {
        try await withServer(limits: .patient.with(\.headerTimeout, brief)) { server in
            let received = try await server.connect().readToEnd()
            #expect(received.isEmpty)
        }
    }

    @Test func aDribbledHeadGets408() async throws {
        try await withServer(limits: .patient.with(\.headerTimeout, .seconds(2))) { server in
            // The first bytes go out with the connection, so that no delay makes it look silent.
            let client = try TestClient(port: server.port, sending: "GET / HTTP/1.1\r\nSlow: ")
            let response = try await dribble(on: client)
            #expect(response.status == 408)
        }
    }

    @Test func aDribbledBodyGets408() async throws {
        try await withServer(limits: .patient.with(\.bodyTimeout, brief)) { server in
            let client = try server.connect()
            try await client.sendRequest("PUT", "/", headers: ["Content-Length": "99999"])
            let response = try await dribble(on: client)
            #expect(response.status == 408)
            #expect(response["Connection"] == "close")
        }
    }

    @Test func anIdleConnectionIsClosed() async throws {
        try await withServer(limits: .patient.with(\.idleTimeout, brief)) { server in
            let client = try server.connect()
            #expect(try await client.request("GET", "/").status == 200)
            #expect(try await client.readToEnd().isEmpty)
        }
    }

    @Test func aStalledReaderIsCutOff() async throws {
        let reply = Response(body: .bytes([UInt8](repeating: 0, count: 1 << 26)))
        let limits = ServerLimits.patient.with(\.writeTimeout, brief)
        let asked = Counter()
        let answer = Answer { _ in
            asked.add()
            return .now(reply)
        }
        try await withServer(answer, limits: limits) { server in
            let client = try server.connect()
            try await client.sendRequest("GET", "/")
            await asked.reaches()
            try await waitUntil { server.connectionCount == 0 }
            await #expect(throws: Errno.self) { try await client.response() }
        }
    }

    @Test func slowWorkIsNoFaultOfTheClient() async throws {
        let answer = Answer { [brief] _ in
            .later { body in
                try? await Task.sleep(for: brief * 3)
                return await echoBody(body)
            }
        }
        let limits = ServerLimits.patient.with(\.bodyTimeout, brief).with(\.writeTimeout, brief)
            .with(\.idleTimeout, brief)
        try await withServer(answer, limits: limits) { server in
            let response = try await server.connect().request("PUT", "/", body: [1, 2])
            #expect(response.body == [1, 2])
        }
    }
}
