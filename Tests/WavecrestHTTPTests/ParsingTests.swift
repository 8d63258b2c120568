import Testing
import WavecrestTestSupport

@testable import WavecrestHTTP

private let post = "POST / HTTP/1.1\r\nHost: a\r\n"
private let chunked = post + "Transfer-Encoding: chunked\r\n\r\n"
private let long = String(repeating: "x", count: 1100)

private let valid = [
    "\r\nGET /a%20b?c=é&d=? HTTP/1.1\r\nHost: [::1]:80\r\nA: \t1 \r\na:2\r\nEmpty:\r\n\r\n",
    post + "Content-Length: 005\r\nExpect: 100-Continue\r\n\r\nhello",
    chunked + "3 ;name=\"v\"\r\nhel\r\n0A\r\nlo\r\n0\r\n\r\n!\r\n000\r\nDigest: x\r\n\r\n",
    "GET HTTP://b:8?x HTTP/1.1\r\nHost: a\r\n\r\n",
    "OPTIONS * HTTP/1.0\r\n\r\n",
]

/// The input, its status, and a word of its message.
private let invalid: [(String, Int, String)] = [
    ("GET /\r\n", 400, "request line"),
    (" / HTTP/1.1\r\n", 400, "request line"),
    ("G(T / HTTP/1.1\r\n", 400, "request line"),
    ("GET a HTTP/1.1\r\n", 400, "request line"),
    ("GET * HTTP/1.1\r\n", 400, "request line"),
    ("GET  HTTP/1.1\r\n", 400, "request line"),
    ("GET http:/// HTTP/1.1\r\n", 400, "request line"),
    ("GET / http/1.1\r\n", 400, "request line"),
    ("GET /a b HTTP/1.1\r\n", 400, "space"),
    ("GET /a\rb HTTP/1.1\r\n", 400, "control"),
    ("GET / HTTP/1.1\n", 400, "LF"),
    ("\u{16}\u{3}\u{1}", 400, "TLS"),
    ("PRI * HTTP/2.0\r\n", 505, "HTTP/1.1"),
    ("CONNECT a:443 HTTP/1.1\r\n", 501, "proxy"),
    ("GET /" + long, 414, "100"),
    (String(repeating: "\r\n", count: 60), 414, "100"),
    ("GET / HTTP/1.1\r\n\r\n", 400, "Host"),
    ("GET / HTTP/1.1\r\nHost: a/b\r\n\r\n", 400, "Host"),
    ("GET http://u@b/ HTTP/1.1\r\nHost: a\r\n\r\n", 400, "Host"),
    (post + "Host: a\r\n\r\n", 400, "Host"),
    (post + "A: 1\r\n 2\r\n", 400, "folded"),
    (post + "A : 1\r\n", 400, "name"),
    (post + ": 1\r\n", 400, "name"),
    (post + "A: 1\u{0}\r\n", 400, "control"),
    (post + "A: 1\r2\r\n", 400, "control"),
    (post + "A: " + long, 431, "200"),
    (post + String(repeating: "A: 1\r\n", count: 5), 431, "5 fields"),
    (post + "Content-Length: 1\r\nContent-Length: 1\r\n\r\n", 400, "Content-Length"),
    (post + "Content-Length: +1\r\n\r\n", 400, "Content-Length"),
    (post + "Content-Length:\r\n\r\n", 400, "Content-Length"),
    (post + "Content-Length: 51\r\n\r\n", 413, "50"),
    (post + "Content-Length: 99999999999999999999\r\n\r\n", 413, "50"),
    (post + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", 400, "only one"),
    (post + "Transfer-Encoding:\r\n\r\n", 400, "chunked"),
    (post + "Transfer-Encoding: chun\u{212A}ed\r\n\r\n", 400, "chunked"),
    (post + "Transfer-Encoding: chunked, gzip\r\n\r\n", 400, "chunked"),
    (post + "Transfer-Encoding: chunked, chunked\r\n\r\n", 400, "chunked"),
    (post + "Transfer-Encoding: gzip, chunked\r\n\r\n", 501, "uncompressed"),
    ("POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n", 400, "HTTP/1.0"),
    (post + "Expect: more\r\n\r\n", 417, "100-continue"),
    (chunked + "\r\n", 400, "chunk"),
    (chunked + "-1\r\n", 400, "chunk"),
    (chunked + "0x1\r\n", 400, "chunk"),
    (chunked + "1 \r\n", 400, "chunk"),
    (chunked + "1;\r\r\n", 400, "chunk"),
    (chunked + "1;" + long, 400, "chunk"),
    (chunked + "1\nx", 400, "LF"),
    (chunked + "1\r\nxy\r\n", 400, "chunk"),
    (chunked + "1\r\nx\r\n32\r\n", 413, "50"),
    (chunked + "10000000000000001\r\n", 413, "50"),
    (chunked + "0\r\nGET / HTTP/1.1\r\n", 400, "name"),
    (chunked + "0\r\nA: " + long, 431, "200"),
]

@Suite struct ParsingTests {
    @Test func readsWhatIsValid() throws {
        let reading = Reading(valid.joined())
        let requests = reading.requests
        #expect(reading.error == nil)
        try #require(requests.map(\.target) == ["/a%20b?c=é&d=?", "/", "/", "/?x", "*"])
        #expect(requests[0].path == "/a%20b")
        #expect(requests[0].query == "c=é&d=?")
        #expect(requests[1].query == nil)
        #expect(requests[1].expectsContinue)
        #expect(requests[0].headers["A"] == "1, 2")
        #expect(requests[0].headers["empty"] == "")
        #expect(requests[3].headers["Host"] == "b:8")
        #expect(requests.map(\.contentLength) == [nil, 5, nil, nil, nil])
        #expect(requests.map(\.hasBody) == [false, true, true, false, false])
        let bodies = reading.bodies.map { String(decoding: $0, as: UTF8.self) }
        #expect(bodies == ["", "hello", "hello\r\n0\r\n\r\n!", "", ""])
    }

    @Test func refusesWhatIsNot() {
        for (text, status, word) in invalid {
            let error = Reading(text).error
            #expect(error?.status == status, "\(text.debugDescription)")
            #expect(error?.message.contains(word) == true, "\(text.debugDescription)")
        }
    }

    @Test func refusesATargetThatIsNotUTF8() {
        let bytes = Array("GET /".utf8) + [0xE9] + Array(" HTTP/1.1\r\n".utf8)
        #expect(Reading(pieces: [bytes[...]]).error?.status == 400)
    }

    @Test func anAccentAfterTheQuestionMarkDoesNotHideIt() {
        let request = Reading("GET /a?\u{301}b HTTP/1.0\r\n\r\n").requests.first
        #expect(request?.path == "/a")
        #expect(request?.query == "\u{301}b")
    }

    @Test(arguments: 0..<8) func splitsDoNotMatter(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        for _ in 0..<60 {
            let last = try #require(invalid.randomElement(using: &random)).0
            var bytes = Array((valid.shuffled(using: &random).joined() + last).utf8)
            for _ in 0..<Int.random(in: 0...2, using: &random) {
                let place = Int.random(in: bytes.indices, using: &random)
                bytes[place] = try #require("\r\n :;0f\u{0}é".utf8.randomElement(using: &random))
            }
            let whole = Reading(pieces: [bytes[...]])
            for longest in [1, 7, 200] {
                #expect(Reading(pieces: bytes.cut(upTo: longest, using: &random)) == whole)
            }
        }
    }
}
