import Synchronization
import Testing
import WavecrestCurl
import WavecrestFetching
import WavecrestHTTP
import WavecrestTestRemotes

extension Timeouts {
    /// Its timeouts are so long that none runs out, however slow the machine is.
    static let patient = Timeouts(
        connect: .seconds(600), stall: .seconds(600), total: .seconds(600))
}

extension Fetcher {
    static func local(
        hosts: [String]? = nil, networks: [String] = ["127.0.0.1"], maxBytes: Int = 1 << 20,
        timeouts: Timeouts = .patient, certificates: String? = nil
    ) -> Fetcher {
        let policy = AddressPolicy(
            allowedHosts: hosts?.compactMap(HostPattern.init),
            allowedNetworks: networks.compactMap(Network.init))
        return Fetcher(
            policy: policy, userAgent: "Test/1", maxBytes: maxBytes, timeouts: timeouts,
            certificates: certificates)
    }

    @discardableResult
    func fetch(_ url: String, validators: Validators? = nil, into sink: @escaping Sink) async throws
        -> Fetched
    {
        try await fetch(AudioURL(url), validators: validators, into: sink)
    }

    func text(_ url: String) async throws -> String {
        let body = Mutex<[UInt8]>([])
        _ = try await fetch(url) { block in body.withLock { $0 += block } }
        return String(decoding: body.withLock { $0 }, as: UTF8.self)
    }

    /// How fetching fails, which must give away neither credentials nor a query.
    func failure(_ url: String) async throws -> FetchError {
        let secret = url.replacing("://", with: "://me:secret@") + "/a.mp3?key=secret"
        let error = try await #require(throws: FetchError.self) { try await text(secret) }
        #expect(!error.message.contains("secret"))
        return error
    }
}

@Suite struct FetcherTests {
    let fetcher = Fetcher.local()

    @Test func announcesTheLength() async throws {
        let origin = try Origin(always: Response("audio"))
        let announced = Mutex<Int?>(nil)
        _ = try await fetcher.fetch(AudioURL(origin.url + "/a b?x=1#part")) { announcement in
            announced.withLock { $0 = announcement.bytes }
        } into: { _ in
        }
        #expect(announced.withLock { $0 } == 5)
        #expect(origin.requests.map(\.target) == ["/a%20b?x=1"])
        #expect(origin.requests.first?.headers["User-Agent"] == "Test/1")
    }

    @Test(arguments: [
        Response(
            body: .stream { for piece in ["au", "dio"] { try? await $0.write(Array(piece.utf8)) } }),
        Response(
            headers: ["Content-Encoding": "gzip"], body: .bytes(Gzip.compress(Array("audio".utf8)))),
        Response("audio", headers: ["Content-Encoding": "utf-8"]),
        Response("audio", status: 206, headers: ["Content-Range": "bytes 0-4/5"]),
    ])
    func takesWholeFilesHoweverTheyCome(response: Response) async throws {
        let origin = try Origin(always: response)
        #expect(try await fetcher.text(origin.url) == "audio")
        #expect(origin.requests.count == 1)
    }

    @Test func followsALongChainWithItsCookies() async throws {
        let origin = try Origin { request, number in
            guard number < 15 else { return Response(request.headers["Cookie"] ?? "none") }
            var response = Response.redirect(
                "/\(number)", status: [301, 302, 303, 307, 308][number % 5])
            response.headers.append("Set-Cookie", "hop=\(number)")
            return response
        }
        #expect(try await fetcher.text(origin.url) == "hop=14")
        #expect(try await fetcher.text(origin.url) == "none")
        #expect(origin.requests.count == 17)
    }

    @Test func credentialsDoNotFollowARedirectElsewhere() async throws {
        let second = try Origin(always: Response("audio"))
        let first = try Origin(always: .redirect(second.url))
        #expect(try await fetcher.text(first.url.replacing("://", with: "://a:b@")) == "audio")
        let sent = (first.requests + second.requests).map { $0.headers["Authorization"] }
        #expect(sent == ["Basic YTpi", nil])
    }

    @Test func endsALoopOfRedirects() async throws {
        let origin = try Origin(always: .redirect("/again?key=secret"))
        #expect(try await fetcher.failure(origin.url).message.contains("more than 20 times"))
        #expect(origin.requests.count == 21)
    }

    @Test func followsNoOtherScheme() async throws {
        let origin = try Origin { request, _ in .redirect("ftp://\(request.headers["Host"] ?? "")/")
        }
        #expect(try await fetcher.failure(origin.url).message.contains("not an http or https URL"))
        #expect(origin.requests.count == 1)
    }

    @Test(arguments: ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
    func judgesTheAddressHoweverItIsWritten(host: String) async throws {
        let origin = try Origin(always: Response("audio"))
        let error = try await Fetcher.local(networks: []).failure(
            "http://\(host):\(origin.server.port)")
        #expect(error.kind == .notAllowed)
        #expect(error.message.contains("WAVECREST_ALLOWED_NETWORKS"))
        #expect(origin.requests.isEmpty)
    }

    @Test(arguments: [
        (Fetcher.local(), "ALLOWED_NETWORKS"),
        (.local(hosts: ["127.0.0.1"], networks: ["127.0.0.0/8"]), "ALLOWED_HOSTS"),
    ])
    func judgesEachRedirect(fetcher: Fetcher, setting: String) async throws {
        let forbidden = try Origin(host: "127.0.0.2", always: Response("private"))
        let origin = try Origin(always: .redirect(forbidden.url))
        let error = try await fetcher.failure(origin.url)
        #expect(error.kind == .notAllowed)
        #expect(error.message.contains(setting))
        #expect(origin.requests.count == 1)
        #expect(forbidden.requests.isEmpty)
    }

    @Test(arguments: [204, 206, 302, 304, 403, 404, 503])
    func givesTheOriginsStatus(status: Int) async throws {
        let origin = try Origin(
            always: Response("part", status: status, headers: ["Content-Range": "bytes 0-3/9"]))
        let error = try await fetcher.failure(origin.url)
        #expect(error.kind == .failed)
        #expect(error.originStatus == status)
        #expect(error.message.contains("\(origin.url)/a.mp3"))
    }

    @Test func revalidates() async throws {
        let date = httpDate(unixTime: 0)
        let origin = try Origin { request, _ in
            let isKnown =
                request.headers["If-None-Match"] == "\"1\""
                && request.headers["If-Modified-Since"] == date
            return Response(
                "audio", status: isKnown ? 304 : 200,
                headers: ["ETag": "\"1\"", "Last-Modified": date])
        }
        let second = try await fetcher.fetch(origin.url, validators: validators(of: origin)) { _ in
            Issue.record("A 304 has no body.")
        }
        #expect(second == .notModified)
        #expect(origin.requests.count == 2)
    }

    @Test func validatorsBelongToTheURLThatARedirectLedTo() async throws {
        let origin = try Origin { request, number in
            if request.target == "/" { return .redirect(number < 4 ? "/new" : "/older") }
            let status = request.headers["If-Modified-Since"] == nil ? 200 : 304
            return Response(
                "audio", status: status, headers: ["Last-Modified": httpDate(unixTime: 9)])
        }
        let known = try await validators(of: origin)
        #expect(try await fetcher.fetch(origin.url, validators: known) { _ in } == .notModified)
        #expect(try await fetcher.fetch(origin.url, validators: known) { _ in } != .notModified)
        #expect(origin.requests.last?.target == "/older")
    }

    @Test func credentialsSurviveAnAbsoluteRedirectWithinTheirOrigin() async throws {
        let origin = try Origin { request, number in
            number == 0 ? .redirect("http://\(request.headers["Host"] ?? "")/b") : Response("audio")
        }
        _ = try await fetcher.text(origin.url.replacing("://", with: "://a:b@"))
        #expect(
            origin.requests.map { $0.headers["Authorization"] } == ["Basic YTpi", "Basic YTpi"])
    }

    @Test(arguments: [(408, true), (429, true), (503, true), (404, false), (410, false)])
    func onlySomeRefusalsAreTemporary(status: Int, isTemporary: Bool) async throws {
        let origin = try Origin(always: Response(status: status))
        #expect(try await fetcher.failure(origin.url).isTemporary == isTemporary)
    }

    private func validators(of origin: Origin) async throws -> Validators? {
        let fetched = try await fetcher.fetch(origin.url) { _ in }
        if case .whole(let validators) = fetched { return validators } else { return nil }
    }
}
