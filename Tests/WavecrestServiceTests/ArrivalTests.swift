import Synchronization
import Testing
import WavecrestHTTP
import WavecrestTestRemotes
import WavecrestTestSupport

@testable import WavecrestService

/// Downloads, uploads and streams that nobody waits for, or that are slow.
struct ArrivalTests {
    private typealias Site = WavecrestTestRemotes.Origin

    /// A WAV that states no length and never ends.
    private static func trickle(headers: Headers = [:]) -> Response {
        Response(
            headers: headers,
            body: .stream { stream in
                try? await stream.write(Array(tone(seconds: 0.5)))
                while (try? await stream.write([UInt8](repeating: 1, count: 1000))) != nil {
                    guard (try? await Task.sleep(for: .milliseconds(50))) != nil else { return }
                }
            })
    }

    private func target(_ site: Site, _ name: Any = "a", _ query: String) -> String {
        "/v1/peaks?\(query)&url=\(Query.encode("\(site.url)/\(name)"))"
    }

    @Test func aDownloadOfUnknownLengthEndsWhenNobodyHasWaitedForAWhile() async throws {
        let service = try TestService { $0.downloadGrace.unknown = .milliseconds(200) }
        let site = try Site(always: Self.trickle())
        #expect(try await service.get(target(site, "a", "wait=0"))["Audio-Complete"] == "false")
        try await waitUntil { site.requests.count == 1 }
        try await waitUntil { service.backend.admission.load(of: .fetching).running == 0 }
        try await waitUntil { service.backend.spooler.spooledBytes == 0 }
    }

    @Test func unwatchedDownloadsGiveWayAndLeavePlacesForOtherOrigins() async throws {
        let service = try TestService { $0.downloadGrace.beforeGivingWay = .zero }
        let site = try Site { request, _ in
            request.target == "/note" ? Response(body: .bytes(tone())) : Self.trickle()
        }
        for number in 0..<32 { _ = try await service.get(target(site, number, "wait=0")) }
        try await waitUntil { site.requests.count == 32 }
        let other = try Origin(tone(1))
        #expect(try await service.get("/v1/peaks?\(other.url())").status == 200)
        #expect(try await service.send("POST", "/v1/peaks", body: tone(2)).status == 200)
        #expect(service.backend.admission.load(of: .fetching).gaveWay == 0)
        #expect(try await service.get(target(site, "note", "")).status == 200)
        #expect(service.backend.admission.load(of: .fetching).gaveWay == 1)
        await service.running.stop(grace: .zero)
    }

    @Test func slowUploadsGiveWay() async throws {
        let service = try TestService { $0.slowUploadTime = .zero }
        var slow: [TestClient] = []
        for count in 1...256 {
            let head =
                "POST /v1/peaks HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n\r\n"
            slow.append(try TestClient(port: service.running.port, sending: head))
            try await slow[count - 1].send([UInt8](repeating: 0, count: 16384))
        }
        try await waitUntil { service.backend.spooler.spooledBytes == 256 * 16384 }
        try await waitUntil {
            try await service.send("POST", "/v1/peaks", body: tone()).status == 200
        }
        #expect(service.backend.admission.load(of: .receiving).gaveWay == 1)
        withExtendedLifetime(slow) {}
    }

    @Test func followedURLsAreBoundedAndEndWhenNobodyWatches() async throws {
        let service = try TestService {
            $0.maxLive = 2
            $0.watchingTime = .seconds(2)
        }
        let site = try Site(always: Self.trickle(headers: ["icy-name": "Test"]))
        let watcher = Task {
            while (try? await Task.sleep(for: .milliseconds(50))) != nil {
                _ = try? await service.get(target(site, "a", "live=true&wait=0"))
            }
        }
        try await waitUntil { site.requests.count == 1 }
        #expect(try await service.get(target(site, "b", "live=true")).status == 503)
        watcher.cancel()
        try await waitUntil { service.backend.admission.load(of: .streaming).running == 0 }
        try await waitUntil { service.backend.jobs.workers.busyProcesses.isEmpty }
    }
}
