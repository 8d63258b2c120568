import Testing
import WavecrestHTTP
import WavecrestSystem
import WavecrestTestSupport

private let hasIPv6 = SocketAddress("::1").flatMap { try? Socket.listening(at: $0) } != nil
private let tellPeer = Answer { .now(Response(text: "\($0.peer.host) \($0.peer.isLoopback)")) }

@Suite struct LifecycleTests {
    @Test func listensOnLocalhost() async throws {
        try await withServer(tellPeer, host: "localhost") { server in
            let response = try await server.connect().request("GET", "/")
            #expect(response.text == "127.0.0.1 true")
        }
    }

    @Test(.enabled(if: hasIPv6)) func theIPv6WildcardTakesBothFamilies() async throws {
        try await withServer(tellPeer, host: "::") { server in
            for (ipv6, peer) in [(false, "127.0.0.1 true"), (true, "::1 true")] {
                let client = try TestClient(port: server.port, ipv6: ipv6)
                #expect(try await client.request("GET", "/").text == peer)
            }
        }
    }

    @Test func saysWhyItCannotListen() async throws {
        try await withServer { server in
            let cases = [
                ("127.0.0.1", server.port, "Port \(server.port) is in use"),
                ("localhost", server.port, "is in use"),
                ("127.0.0.1", 65536, "not a port"),
                ("http://localhost", 0, "not an address"),
                ("", 0, "not an address"),
            ]
            for (host, port, words) in cases {
                let error = #expect(throws: ListenError.self) {
                    try Server(host: host, port: port, responder: tellPeer)
                }
                #expect(error?.description.contains(words) == true)
            }
        }
    }

    @Test func addressesKnowWhetherTheyAreLoopback() {
        for host in ["127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"] {
            #expect(SocketAddress(host)?.isLoopback == true)
        }
        for host in ["0.0.0.0", "192.0.2.127", "::", "::127.0.0.1", "2001:db8::1"] {
            #expect(SocketAddress(host)?.isLoopback == false)
        }
        #expect(SocketAddress("::ffff:192.0.2.1", port: 80)?.description == "192.0.2.1:80")
        #expect(SocketAddress("2001:db8:0::1", port: 80)?.description == "[2001:db8::1]:80")
        #expect(SocketAddress("1.2.3") == nil)
    }

    @Test func shutdownClosesTheIdleAndFinishesTheRest() async throws {
        try await withServer { server in
            let idle = try server.connect()
            let busy = try server.connect()
            let stopped = Counter()
            _ = try await idle.request("GET", "/")
            let headers = ["Content-Length": "2", "Expect": "100-continue"]
            #expect(try await busy.request("PUT", "/", headers: headers).status == 100)
            let halfway = try TestClient(port: server.port, sending: "GET /late HTTP/1.1\r\n")
            Task {
                await server.shutdown(grace: .seconds(600))
                stopped.add()
            }
            #expect(try await idle.readToEnd().isEmpty)
            #expect(stopped.value == 0)
            try await busy.send("ok")
            try await halfway.send("Host: a\r\n\r\n")
            for (client, text) in [(busy, "ok"), (halfway, "GET /late")] {
                let response = try await client.response()
                #expect(response.text == text)
                #expect(response["Connection"] == "close")
                await client.close()
            }
            await stopped.reaches()
        }
    }

    @Test func shutdownWaitsForWorkWhoseClientLeft() async throws {
        let started = Counter()
        let finished = Counter()
        let answer = Answer { _ in
            .later { _ in
                started.add()
                try? await Task.sleep(for: .milliseconds(500))
                finished.add()
                return Response()
            }
        }
        try await withServer(answer) { server in
            let client = try server.connect()
            try await client.sendRequest("GET", "/")
            await started.reaches()
            await client.reset()
            await server.shutdown(grace: .seconds(600))
            #expect(finished.value == 1)
        }
    }

    @Test func shutdownCutsOffWhatOutlastsTheGrace() async throws {
        let endless = Response(body: .stream { _ in try? await Task.sleep(for: .seconds(600)) })
        try await withServer(Answer { _ in .now(endless) }) { server in
            let client = try server.connect()
            try await client.sendRequest("GET", "/")
            _ = try await client.responseHead()
            await server.shutdown(grace: .milliseconds(100))
            #expect(server.connectionCount == 0)
            await #expect(throws: Errno.self) { try await client.chunk() }
        }
    }
}
