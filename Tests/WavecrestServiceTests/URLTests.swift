import Testing
import WavecrestFetching
import WavecrestTestSupport

struct URLTests {
    let origin: Origin

    init() throws { origin = try Origin(tone()) }

    @Test func manyRequestsMakeOneFetch() async throws {
        let service = try TestService { $0.urlLifetime = 600 }
        let replies = try await together(12) {
            try await service.get("/v1/peaks?count=\($0 + 1)&\(origin.url())")
        }
        #expect(replies.allSatisfy { $0.status == 200 })
        #expect(origin.requests.count == 1)
        let maxAge = replies[0]["Cache-Control"]?.split(separator: "=").last.flatMap { Int($0) }
        #expect((300...600).contains(maxAge ?? 0))
    }

    @Test func staleAudioIsRevalidatedAndReplaced() async throws {
        let service = try TestService { $0.urlLifetime = 0 }
        let target = "/v1/peaks?\(origin.url())"
        for _ in 0..<2 { #expect(try await service.get(target)["Audio-Id"] == id(of: tone())) }
        #expect(origin.requests.map { $0.headers["If-None-Match"] != nil } == [false, true])
        origin.serve(tone(1))
        #expect(try await service.get(target)["Audio-Id"] == id(of: tone(1)))
    }

    @Test(arguments: [(503, 200), (404, 502)])
    func oldAudioIsServedThroughAnOutageButNotAfterARefusal(answer: Int, expected: Int) async throws
    {
        let service = try TestService { $0.urlLifetime = 0 }
        let target = "/v1/peaks?\(origin.url())"
        _ = try await service.get(target)
        origin.fail(with: answer)
        #expect(try await service.get(target).status == expected)
        origin.fail(with: 500)
        #expect(try await service.get(target).status == expected)
    }

    @Test func aFailureIsRememberedAndTellsNoSecret() async throws {
        let service = try TestService()
        origin.fail(with: 404)
        let replies = try await together(20) {
            try await service.get("/v1/peaks?count=\($0 + 1)&\(origin.url("?sig=hush"))")
        }
        #expect(
            replies.allSatisfy { $0.code == "fetch-failed" })
        #expect(replies.allSatisfy { $0.json.originStatus.number == 404 })
        #expect(origin.requests.count < 10)
        #expect(!replies[0].text.contains("hush"))
        #expect(!service.logText.contains("hush"))
    }

    @Test func whatWasEvictedIsFetchedAgain() async throws {
        let service = try TestService()
        _ = try await service.get("/v1/waveform.png?\(origin.url())")
        try await service.send("DELETE", "/v1/cache")
        #expect(
            try await service.get("/v1/waveform.png?store=summary&\(origin.url())").status == 200)
        #expect(try await service.get("/v1/spectrum?store=summary&\(origin.url())").status == 200)
        #expect(try await service.get("/v1/source?\(origin.url())").body == tone())
        #expect(origin.requests.count == 4)
    }

    @Test func aCacheKeyStandsInForTheQuery() async throws {
        let service = try TestService()
        for query in [
            "cacheKey=a&\(origin.url("?sig=1"))", "cacheKey=a&\(origin.url("?sig=2"))",
            origin.url("?sig=2"),
        ] {
            #expect(try await service.get("/v1/peaks?\(query)").status == 200)
        }
        #expect(origin.requests.map(\.target) == ["/a.wav?sig=1", "/a.wav?sig=2"])
    }

    @Test func aURLCanBeStoredAndPinned() async throws {
        let service = try TestService()
        let body = Array("\u{FEFF} {\"url\": \"\(origin.address)\"}\r\n".utf8)
        #expect(try await service.send("POST", "/v1/audio", body: body).status == 201)
        let again = try await service.send("POST", "/v1/audio?pin=true", body: body)
        #expect(again.status == 200)
        #expect(again.json.pinned.bool == true)
        #expect(origin.requests.count == 1)
    }

    @Test func privateAddressesAndOtherHostsAreRefused() async throws {
        let byDefault = try TestService { $0.allowedNetworks = [] }
        let byName = try TestService { $0.allowedHosts = [HostPattern("*.example.com")!] }
        for (service, setting) in [(byDefault, "ALLOWED_NETWORKS"), (byName, "ALLOWED_HOSTS")] {
            let reply = try await service.get("/v1/peaks?\(origin.url())")
            #expect(reply.code == "url-not-allowed")
            #expect(reply.text.contains(setting))
        }
        #expect(origin.requests.isEmpty)
    }
}
