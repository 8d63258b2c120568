import Testing
import WavecrestHTTP
import WavecrestTestSupport

@Suite struct SpooledFileTests {
    private let expecting = ["Expect": "100-continue", "Content-Length": "5"]

    @Test func continueGoesOutAtTheFirstRead() async throws {
        try await withServer { server in
            let client = try server.connect()
            #expect(try await client.request("PUT", "/", headers: expecting).status == 100)
            try await client.send("hello")
            #expect(try await client.response().text == "hello")
            #expect(try await client.request("GET", "/").status == 200)
        }
    }

    @Test func noContinueGoesOutForABodyThatIsNotWanted() async throws {
        let answer = Answer { _ in .later { _ in Response(status: 401) } }
        try await withServer(answer) { server in
            let response = try await server.connect().request("PUT", "/", headers: expecting)
            #expect(response.status == 401)
            #expect(response["Connection"] == "close")
        }
    }

    @Test func anUnreadBodyIsNeverTakenForARequest() async throws {
        try await withServer(Answer { _ in .now(Response(status: 401)) }) { server in
            let client = try server.connect()
            let body = Array("GET / HTTP/1.1\r\nHost: a\r\n\r\n".utf8)
            #expect(try await client.request("POST", "/", body: body).status == 401)
            #expect(try await client.readToEnd().isEmpty)
        }
    }

    @Test(arguments: [false, true]) func aClientStillSendingReadsIts413(inChunks: Bool) async throws
    {
        let limits = ServerLimits.patient.with(\.maxBody, 1000).with(\.lingerSilence, .seconds(30))
        try await withServer(limits: limits) { server in
            let body = Array("1000000\r\n".utf8) + pattern(1 << 24)
            let headers = inChunks ? ["Transfer-Encoding": "chunked"] : [:]
            let response = try await server.connect().request(
                "PUT", "/", headers: headers, body: body)
            #expect(response.status == 413)
            #expect(response.text.contains("1000 bytes"))
        }
    }

    @Test func lingeringEndsEvenIfTheClientDoesNot() async throws {
        let limits = ServerLimits.patient.with(\.maxBody, 1).with(
            \.lingerTimeout, .milliseconds(200))
        try await withServer(limits: limits) { server in
            let client = try server.connect()
            let response = try await client.request(
                "PUT", "/", headers: ["Content-Length": "99999"])
            #expect(response.status == 413)
            try await waitUntil { (try? await client.send("x")) == nil }
        }
    }

    @Test func aSlowReaderHoldsTheSenderBack() async throws {
        let release = Counter()
        let received = Counter()
        let answer = Answer { _ in
            .later { body in
                while let block = try? await body.next() {
                    #expect(block.count <= 512 * 1024)
                    received.add(block.count)
                    await release.reaches()
                }
                return Response()
            }
        }
        try await withServer(answer) { server in
            let client = try server.connect()
            try await client.sendRequest("PUT", "/", headers: ["Content-Length": "\(1 << 30)"])
            let sent = try await client.sendUntilHeldBack(limit: 1 << 27)
            #expect(sent < 1 << 26)
            release.add()
            await client.finishSending()
            _ = try await client.response()
            #expect(received.value > sent - 512 * 1024)
            #expect(received.value <= sent)
        }
    }

    @Test func aBodyCutShortIsAnErrorAndNotAnEnd() async throws {
        try await withServer { server in
            let client = try server.connect()
            try await client.sendRequest(
                "PUT", "/", headers: ["Content-Length": "9"], body: [1, 2])
            await client.finishSending()
            let response = try await client.response()
            #expect(response.status == 400)
            #expect(response.text.contains("whole body"))
        }
    }

    @Test func workGoesOnWhenTheClientLeaves() async throws {
        let started = Counter()
        let release = Counter()
        let finished = Counter()
        let answer = Answer { _ in
            .later { _ in
                started.add()
                await release.reaches()
                finished.add(Task.isCancelled ? 0 : 1)
                return Response()
            }
        }
        try await withServer(answer) { server in
            let client = try server.connect()
            try await client.sendRequest("GET", "/")
            await started.reaches()
            await client.reset()
            try await waitUntil { server.connectionCount == 0 }
            release.add()
            await finished.reaches()
        }
    }

    @Test func manyUploadsAtOnceStayApart() async throws {
        try await withServer { server in
            try await withThrowingTaskGroup { group in
                for index in 0..<40 {
                    group.addTask {
                        let body = pattern(600_000 + index)
                        return try await server.connect().request("PUT", "/", body: body).body
                            == body
                    }
                }
                for try await isWhole in group { #expect(isWhole) }
            }
        }
    }
}
