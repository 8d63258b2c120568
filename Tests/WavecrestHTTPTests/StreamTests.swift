import Testing
import WavecrestHTTP
import WavecrestTestSupport

private func streaming(_ produce: @escaping @Sendable (ResponseStream) async -> Void) -> Answer {
    Answer { _ in .now(Response(body: .stream(produce))) }
}

@Suite struct StreamTests {
    @Test func eachWriteArrivesBeforeTheNext() async throws {
        let seen = Counter()
        let answer = streaming { stream in
            try? await stream.write([1])
            await seen.reaches()
            try? await stream.write([])
            try? await stream.write([2, 3])
        }
        try await withServer(answer) { server in
            let client = try server.connect()
            try await client.sendRequest("GET", "/")
            #expect(try await client.responseHead()["Transfer-Encoding"] == "chunked")
            #expect(try await client.chunk() == [1])
            seen.add()
            #expect(try await client.chunk() == [2, 3])
            #expect(try await client.chunk() == nil)
            #expect(try await client.request("HEAD", "/").status == 200)
            #expect(try await client.request("GET", "/").body == [1, 2, 3])
        }
    }

    @Test func anOldClientGetsNoChunks() async throws {
        try await withServer(streaming { try? await $0.write([1, 2]) }) { server in
            let client = try server.connect()
            try await client.send("GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n")
            let response = try await client.response()
            #expect(response.body == [1, 2])
            #expect(response["Connection"] == "close")
            #expect(response["Transfer-Encoding"] == nil)
        }
    }

    @Test func leavingCancelsASilentStream() async throws {
        let cancelled = Counter()
        let answer = streaming { stream in
            try? await Task.sleep(for: .seconds(600))
            await #expect(throws: CancellationError.self) { try await stream.write([1]) }
            cancelled.add()
        }
        try await withServer(answer) { server in
            let client = try server.connect()
            try await client.sendRequest("GET", "/")
            _ = try await client.responseHead()
            await client.close()
            await cancelled.reaches()
        }
    }

    @Test func aSlowReaderHoldsTheWriterBack() async throws {
        let written = Counter()
        let block = pattern(1 << 20)
        let answer = streaming { stream in
            for _ in 0..<96 where (try? await stream.write(block)) != nil { written.add() }
        }
        try await withServer(answer) { server in
            let client = try server.connect()
            try await client.sendRequest("GET", "/")
            _ = try await client.responseHead()
            try await Task.sleep(for: .milliseconds(500))
            var read = 0
            while let chunk = try await client.chunk() {
                read += chunk == block ? 1 : 0
                // The kernel's buffers are all that lies between the two.
                #expect(written.value - read < 48)
            }
            #expect(read == 96)
        }
    }

    @Test func aStreamMayReadTheBodyAsItWrites() async throws {
        let answer = Answer { _ in
            .later { body in
                Response(
                    body: .stream { stream in
                        while let block = try? await body.next() { try? await stream.write(block) }
                    })
            }
        }
        try await withServer(answer) { server in
            let client = try server.connect()
            try await client.sendRequest("PUT", "/", headers: ["Content-Length": "2"], body: [1])
            _ = try await client.responseHead()
            #expect(try await client.chunk() == [1])
            try await client.send([2])
            #expect(try await client.chunk() == [2])
            #expect(try await client.chunk() == nil)
        }
    }
}
