import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestHTTP

private func request(_ headers: Headers) throws -> Request {
    Request(method: "GET", target: "/", headers: headers, peer: try #require(SocketAddress("::1")))
}

@Suite struct ContentTests {
    @Test func headersIgnoreCaseAndKeepOrder() {
        var headers: Headers = ["Vary": "a", "B": "1", "vary": "b"]
        #expect(headers["VARY"] == "a, b")
        #expect(headers["C"] == nil)
        headers["vary"] = "c"
        headers["b"] = nil
        headers.append("Bad:\r\n", "x\r\ny\u{0}é")
        #expect(headers.lines == Array("vary: c\r\nBad---: x  y é\r\n".utf8))
        #expect(headers.count == 2)
    }

    @Test func headersKeepLongNamesAndEmptyValuesWhenJoined() {
        let long = String(repeating: "n", count: 64 + 4)
        var headers: Headers = ["Empty": ""]
        headers.append(contentsOf: [long: "a: b"])
        #expect(headers[long] == "a: b")
        #expect(headers["empty"] == "")
        #expect(headers["nnnn"] == nil)
        headers["nnnn"] = "c"
        #expect(headers == ["Empty": "", long: "a: b", "nnnn": "c"])
    }

    @Test func aHeadCostsNoAllocationForEachField() throws {
        let peer = try #require(SocketAddress("::1"))
        func count(fields: Int) throws -> Int {
            let lines = String(repeating: "A-Rather-Long-Name: and a long value\r\n", count: fields)
            let head = Array("GET / HTTP/1.1\r\nHost: a\r\n\(lines)\r\n".utf8)
            var parser = HeadParser(peer: peer)
            var writer = HeadWriter()
            let count = try allocations {
                _ = try head.withUnsafeBufferPointer {
                    try parser.parse($0, limits: ServerLimits())
                }
                let response = Response(headers: parser.request?.headers ?? [:])
                writer.write(response, framing: .length(0), connection: nil)
            }
            #expect(String(decoding: writer.bytes, as: UTF8.self).contains(lines))
            return count
        }
        // The buffers double a few times.
        #expect(try count(fields: 41) - count(fields: 1) < 10)
    }

    @Test func queriesAreDecoded() throws {
        let pairs = try Query.parse("a=1+2%2B&&flag&a=%c3%A9=&%62=é&=x")
        #expect(pairs.map { "\($0.name)|\($0.value)" } == ["a|1 2+", "flag|", "a|é=", "b|é", "|x"])
        #expect(Query.encode("a b/é~\n") == "a%20b%2F%C3%A9~%0A")
        let text = String(String.UnicodeScalarView((0...800).compactMap(Unicode.Scalar.init)))
        #expect(try Query.parse("t=\(Query.encode(text))").map(\.value) == [text])
    }

    @Test(arguments: ["a=100%", "a=%4", "a=%zz", "a=%ff", "%c3=1"])
    func badQueriesAreRefused(query: String) {
        #expect(throws: HTTPError.self) { try Query.parse(query[...]) }
    }

    @Test func rangesAreResolved() {
        let huge = "99999999999999999999"
        let cases: [String?: ByteRange] = [
            nil: .whole, "bytes=0-0": .part(0..<1), "Bytes=2-": .part(2..<10),
            "bytes=2-\(huge)": .part(2..<10), "bytes=-3": .part(7..<10),
            "bytes=-\(huge)": .part(0..<10), "bytes=10-": .unsatisfiable,
            "bytes=10-12": .unsatisfiable, "bytes=\(huge)-": .unsatisfiable,
            "bytes=-0": .unsatisfiable, "bytes=5-2": .whole, "bytes=0-1,4-5": .whole,
            "bytes=-": .whole, "bytes=a-5": .whole, "bytes=1-b": .whole, "lines=0-1": .whole,
        ]
        for (header, range) in cases {
            #expect(ByteRange.resolve(header: header, size: 10) == range)
        }
        #expect(ByteRange.resolve(header: "bytes=0-", size: 0) == .unsatisfiable)
        #expect(ByteRange.resolve(header: "bytes=-1", size: 0) == .whole)
    }

    @Test func gzipIsNegotiated() throws {
        for field in ["gzip", "gzip, br", "br, GZIP ;q=0.5", "*", "*;q=0, gzip"] {
            #expect(try request(["Accept-Encoding": field]).acceptsGzip, "\(field)")
        }
        for field in ["", "br", "gzip;q=0", "*, gzip; q=0.000", "*;q=0", "notgzip"] {
            #expect(try !request(["Accept-Encoding": field]).acceptsGzip, "\(field)")
        }
        #expect(try !request([:]).acceptsGzip)
    }

    @Test func entityTagsAreComparedWeakly() throws {
        for field in ["\"a\"", "W/\"a\"", "\"b,\", W/\"a\"", "*"] {
            #expect(try request(["If-None-Match": field]).matches(entityTag: "\"a\""), "\(field)")
        }
        for field in ["", "a", "\"A\"", "\"ab\""] {
            #expect(try !request(["If-None-Match": field]).matches(entityTag: "\"a\""), "\(field)")
        }
    }

    @Test(arguments: [0, 1, 300_000]) func gzipIsReadByGzip(count: Int) async throws {
        var random = SeededRandom(seed: count)
        let bytes = (0..<count).map { _ in UInt8(truncatingIfNeeded: random.next()) & 15 }
        let compressed = Gzip.compress(bytes)
        #expect(compressed[4..<8] == [0, 0, 0, 0], "The header must carry no time.")
        #expect(compressed.count < 30 + count * 2 / 3)
        let result = try await runProgram(["gzip", "-d"], input: compressed)
        let isWhole = result.status == 0 && result.output == bytes
        #expect(isWhole)
    }

    @Test func datesHaveTheFixedForm() {
        #expect(httpDate(unixTime: 784_111_777) == "Sun, 06 Nov 1994 08:49:37 GMT")
        #expect(httpDate(unixTime: .max) == "Fri, 31 Dec 9999 23:59:59 GMT")
    }
}
