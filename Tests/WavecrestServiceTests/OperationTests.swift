import Testing
import WavecrestStore
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestService

struct OperationTests {
    @Test func theCheckedInDescriptionIsThatOfTheTables() async throws {
        let served = try await TestService().get("/openapi.yaml").body
        let isCurrent = try Files.read(projectFile("openapi.yaml")) == served
        #expect(isCurrent, "Run: wavecrest openapi > openapi.yaml")
    }

    @Test func requestsAreCountedAndLogged() async throws {
        let service = try TestService()
        let reply = try await service.get(
            "/v1/audio/\"/peaks?secret=1", ["X-Request-Id": "from-proxy"])
        #expect(reply["X-Request-Id"] == "from-proxy")
        #expect(
            try await service.metric(
                #"requests_total{method="GET",route="/v1/audio/{id}/peaks",status="400"}"#) == 1)
        let line = ParsedJSON(service.logText.prefix { $0 != "\n" }.utf8)
        #expect(line.requestId.string == "from-proxy")
        #expect(line.path.string == "/v1/audio/\"/peaks")
        #expect(line.status.number == 400)
    }

    @Test func aLongPathIsCutShortInTheLog() async throws {
        let service = try TestService()
        _ = try await service.get("/" + String(repeating: "a", count: 60000))
        #expect(ParsedJSON(service.logText.dropLast().utf8).path.string?.count == 256)
    }

    @Test func tinyRecordingsCountAgainstTheMemoryCache() async throws {
        let service = try TestService { $0.memoryCache = 4096 }
        let files = (0..<8).map { wavFile([Float($0) / 8]) }
        for file in files { try await service.upload(file) }
        #expect(files.count { service.backend.library.hasInMemory(AudioID(hashing: $0)) } == 3)
    }

    @Test func readinessFailsWhileStopping() async throws {
        let service = try TestService()
        #expect(try await service.get("/readyz").status == 200)
        service.running.service.handlers.beginStopping()
        #expect(try await service.get("/readyz").status == 503)
        #expect(try await service.get("/healthz").status == 200)
    }

    @Test func theMemoryCacheDropsWhatWasUsedLongestAgo() {
        let cache = LRUCache<Int, Int>(budget: 30)
        for key in 0..<3 { cache.insert(key, for: key, cost: 10) }
        _ = cache[0]
        cache.insert(3, for: 3, cost: 10)
        cache.insert(4, for: 4, cost: 31)
        #expect((0...4).map { cache[$0] } == [0, nil, 2, 3, nil])
        #expect(cache.cost == 30)
    }
}
