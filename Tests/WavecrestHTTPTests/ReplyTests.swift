import Testing
import WavecrestHTTP
import WavecrestSystem
import WavecrestTestSupport

@Suite struct ReplyTests {
    @Test func oneConnectionServesManyRequests() async throws {
        try await withServer { server in
            let client = try server.connect()
            for index in 0..<3 {
                let response = try await client.request("GET", "/a?n=\(index)")
                #expect(response.text == "GET /a?n=\(index)")
                #expect(response["Connection"] == nil)
                #expect(response["Date"]?.hasSuffix(" GMT") == true)
            }
            #expect(server.connectionCount == 1)
        }
    }

    @Test func pipelinedRepliesKeepTheirOrder() async throws {
        try await withServer { server in
            let client = try server.connect()
            let requests = (0..<300).map { index in
                switch index % 3 {
                case 0: "GET /\(index) HTTP/1.1\r\nHost: a\r\n\r\n"
                case 1: "PUT / HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n\r\n\(1000 + index)\r\n"
                default:
                    "PUT / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
                        + "4\r\n\(1000 + index)\r\n0\r\n\r\n"
                }
            }
            try await client.send(requests.joined())
            await client.finishSending()
            for index in 0..<300 {
                let expected = index % 3 == 0 ? "GET /\(index)" : "\(1000 + index)"
                #expect(try await client.response().text == expected)
            }
            #expect(try await client.readToEnd().isEmpty)
        }
    }

    @Test func largeBodiesPassWholeBothWays() async throws {
        try await withServer { server in
            let body = pattern(20_000_000)
            let client = try server.connect()
            let isWhole = try await client.request("POST", "/", body: body).body == body
            #expect(isWhole)
            #expect(try await client.request("GET", "/next").text == "GET /next")
        }
    }

    @Test func longTargetsPass() async throws {
        try await withServer { server in
            let target = "/?" + String(repeating: "m", count: 65534)
            let response = try await server.connect().request("GET", target)
            #expect(response.body.count == 65540)
        }
    }

    @Test func headGivesTheLengthAndNoBody() async throws {
        try await withServer { server in
            let client = try server.connect()
            #expect(try await client.request("HEAD", "/x")["Content-Length"] == "7")
            #expect(try await client.request("GET", "/y").text == "GET /y")
        }
    }

    @Test(arguments: [204, 304]) func someStatusesHaveNoBody(status: Int) async throws {
        try await withServer(Answer { _ in .now(Response(status: status, text: "x")) }) { server in
            let client = try server.connect()
            for _ in 0..<2 {
                let response = try await client.request("GET", "/")
                #expect(response.status == status)
                #expect(response["Content-Length"] == nil)
            }
        }
    }

    @Test func aResponderCannotBreakTheFraming() async throws {
        let headers: Headers = [
            "content-length": "1", "Transfer-Encoding": "chunked", "Note": "a\r\nEvil: b",
        ]
        let reply = Response(headers: headers, body: .bytes([1, 2, 3]))
        try await withServer(Answer { _ in .now(reply) }) { server in
            let response = try await server.connect().request("GET", "/")
            #expect(response.body == [1, 2, 3])
            #expect(response["Note"] == "a  Evil: b")
            #expect(response["Evil"] == nil)
        }
    }

    @Test(arguments: ["GET / HTTP/1.0", "GET / HTTP/1.1\r\nHost: a\r\nConnection: TE, Close"])
    func closesWhenTheClientExpectsIt(head: String) async throws {
        try await withServer { server in
            let client = try server.connect()
            try await client.send(head + "\r\n\r\n")
            #expect(try await client.response()["Connection"] == "close")
            #expect(try await client.readToEnd().isEmpty)
        }
    }

    @Test func anOldClientMayAskForKeepAlive() async throws {
        try await withServer { server in
            let client = try server.connect()
            for _ in 0..<2 {
                try await client.send("GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n")
                #expect(try await client.response()["Connection"] == "keep-alive")
            }
        }
    }

    @Test func aBadRequestIsRefusedAndNothingAfterItIsRead() async throws {
        try await withServer { server in
            let client = try server.connect()
            try await client.send(
                "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 0\r\nContent-Length: 5\r\n\r\n"
                    + "GET /hidden HTTP/1.1\r\nHost: a\r\n\r\n")
            let response = try await client.response()
            #expect(response.status == 400)
            #expect(response["Connection"] == "close")
            #expect(try await client.readToEnd().isEmpty)
        }
    }

    @Test func sendsPartOfAFile() async throws {
        let bytes = pattern(12_000_000)
        let file = try FileDescriptor.inMemory(bytes)
        try await withServer(Answer { _ in .now(Response(body: .file(file, 7..<11_000_000))) }) {
            // A client that leaves midway must not raise SIGPIPE.
            let leaver = try $0.connect()
            try await leaver.sendRequest("GET", "/")
            await leaver.close()
            let client = try $0.connect()
            #expect(try await client.request("HEAD", "/")["Content-Length"] == "10999993")
            let isWhole = try await client.request("GET", "/").body == Array(bytes[7..<11_000_000])
            #expect(isWhole)
        }
    }

    @Test func aFileThatIsTooShortBreaksTheConnection() async throws {
        let file = try FileDescriptor.inMemory([1, 2, 3])
        try await withServer(Answer { _ in .now(Response(body: .file(file, 0..<9))) }) { server in
            let error = await #expect(throws: Errno.self) {
                try await server.connect().request("GET", "/")
            }
            #expect(error?.description == "Connection reset by peer")
        }
    }
}
