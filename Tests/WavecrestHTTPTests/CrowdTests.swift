import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestHTTP

@Suite(.serialized) struct CrowdTests {
    @Test func idlersLeaveNothingBehind() async throws {
        try await withServer { server in
            var crowd: [TestClient] = []
            for index in 0..<100 {
                let greeting = index.isMultiple(of: 2) ? "" : "GET /slow HTTP/1.1\r\nHo"
                crowd.append(try TestClient(port: server.port, sending: greeting))
            }
            #expect(try await server.connect().request("GET", "/").status == 200)
            try await crowd[1].send("st: a\r\n\r\n")
            #expect(try await crowd[1].response().text == "GET /slow")
            crowd = []
            try await waitUntil { server.connectionCount == 0 }
            #expect(server.loop.queue.sync { server.loop.unfinishedHeadBytes } == 0)
        }
    }

    @Test func longUnfinishedHeadsShareABudget() async throws {
        try await withServer(limits: .patient.with(\.maxUnfinishedHeadBytes, 15000)) { server in
            let start = "GET /" + String(repeating: "x", count: 10000)
            let first = try TestClient(port: server.port, sending: start)
            try await waitUntil {
                server.loop.queue.sync { server.loop.unfinishedHeadBytes } > 10000
            }
            let second = try TestClient(port: server.port, sending: start)
            #expect(try await second.response().status == 431)
            try await first.send(" HTTP/1.0\r\n\r\n")
            #expect(try await first.response().status == 200)
        }
    }

    @Test(arguments: [false, true]) func unreadRepliesShareABudget(leaving: Bool) async throws {
        // Larger than any socket's buffers.
        let large = [UInt8](repeating: 1, count: 48 << 20)
        let answer = Answer { request in
            switch request.target {
            case "/large": .now(Response(body: .bytes(large)))
            case "/another": .now(Response(body: .bytes(large + [2])))
            case "/stream": .now(Response(body: .stream { try? await $0.write(large) }))
            default: echo(request)
            }
        }
        try await withServer(answer, limits: .patient.with(\.maxUnsentBytes, 48 << 20)) { server in
            let slow = try server.connect()
            let other = try server.connect()
            try await slow.sendRequest("GET", "/large")
            #expect(try await slow.responseHead().status == 200)
            #expect(try await other.request("GET", "/another").status == 503)
            // The same bytes take no more memory.
            #expect(try await other.request("GET", "/large").status == 200)
            #expect(try await other.request("HEAD", "/large").status == 200)
            #expect(try await other.request("GET", "/small").status == 200)
            await #expect(throws: Errno.self) {
                try await server.connect().request("GET", "/stream")
            }

            if leaving { await slow.reset() } else { _ = try await slow.read(large.count) }
            try await waitUntil { server.loop.queue.sync { server.loop.unsent.bytes } == 0 }
            try await other.sendRequest("GET", "/another")
            #expect(try await other.responseHead().status == 200)
        }
    }

    @Test func atTheCapTheLongestIdleGoes() async throws {
        try await withServer(limits: .patient.with(\.maxConnections, 3)) { server in
            let clients = try (0..<3).map { _ in try server.connect() }
            for index in [1, 0, 2] {
                _ = try await clients[index].request("GET", "/")
                try await Task.sleep(for: .milliseconds(5))
            }
            let newcomer = try server.connect()
            #expect(try await newcomer.request("GET", "/").status == 200)
            #expect(try await clients[1].readToEnd().isEmpty)
            for index in [0, 2] {
                #expect(try await clients[index].request("GET", "/").status == 200)
            }
            #expect(server.connectionCount == 3)
        }
    }

    @Test func atTheCapBusyConnectionsStay() async throws {
        try await withServer(limits: .patient.with(\.maxConnections, 1)) { server in
            let busy = try server.connect()
            let headers = ["Content-Length": "1", "Expect": "100-continue"]
            #expect(try await busy.request("PUT", "/", headers: headers).status == 100)
            let waiting = try TestClient(port: server.port, sending: "GET / HTTP/1.0\r\n\r\n")
            try await Task.sleep(for: .milliseconds(500))
            try await busy.send("x")
            #expect(try await busy.response().text == "x")
            #expect(try await waiting.response().status == 200)
        }
    }

    @Test func runningOutOfDescriptorsNeitherSpinsNorLasts() async throws {
        try await withServer { server in
            let attempts = Counter()
            let recovered = Counter()
            let busy = try server.connect()
            let headers = ["Content-Length": "1", "Expect": "100-continue"]
            #expect(try await busy.request("PUT", "/", headers: headers).status == 100)
            let start = ContinuousClock.now
            server.loop.queue.sync {
                server.loop.accept = { listener throws(Errno) in
                    attempts.add()
                    guard recovered.value > 0 else { throw Errno(EMFILE) }
                    return try listener.accept()
                }
            }
            let waiting = try TestClient(port: server.port, sending: "GET / HTTP/1.0\r\n\r\n")
            await attempts.reaches(8)
            // The loop tries ten times a second. A slow machine can only make that fewer.
            let count = attempts.value
            #expect(Double(count) < 6 + 20 * (start.duration(to: .now) / .seconds(1)))
            try await busy.send("x")
            #expect(try await busy.response().text == "x")
            recovered.add()
            #expect(try await waiting.response().status == 200)
        }
    }

    @Test func anIdleConnectionGivesUpItsDescriptor() async throws {
        try await withServer { server in
            let idle = try server.connect()
            _ = try await idle.request("GET", "/")
            server.loop.queue.sync {
                server.loop.accept = { [unowned server] listener throws(Errno) in
                    guard server.connectionCount == 0 else { throw Errno(EMFILE) }
                    return try listener.accept()
                }
            }
            let newcomer = try server.connect()
            #expect(try await newcomer.request("GET", "/").status == 200)
            #expect(try await idle.readToEnd().isEmpty)
        }
    }
}
