import Testing
import WavecrestAdmission
import WavecrestHTTP
import WavecrestTestSupport

@testable import WavecrestService

/// One kind of work must not stall the rest. The tests hold places themselves, so that they assert
/// order and outcome, and not time.
struct LoadTests {
    private let poster = "waveform.png?width=4000&height=2000"

    private func occupy(_ kind: WorkKind, of service: TestService) async throws -> Place {
        try await service.backend.admission.enter(Demand(kind, Cost(seconds: 1)))
    }

    @Test(arguments: [
        (WorkKind.drawing, "waveform.png?height=2000&width="), (.encoding, "peaks?count=50"),
    ])
    func largeRepliesQueueAndAreRefusedWhileSmallOnesPass(kind: WorkKind, view: String) async throws
    {
        let service = try TestService { $0.queue = 2 }
        let audio = try await service.upload(tone())
        let place = try await occupy(kind, of: service)
        async let large = together(2) { try await service.get("\(audio)/\(view)400\($0)").status }
        try await waitUntil("both wait") { try await service.queued(kind) == 2 }

        let refused = try await service.get("\(audio)/\(view)4002")
        #expect(refused.status == 503)
        #expect(refused["Retry-After"] != nil)
        #expect(try await service.metric("work_refused_total{kind=\"\(kind)\"}") == 1)
        #expect(try await service.send("POST", "/v1/peaks", body: tone(1)).status == 200)
        #expect(try await service.get("\(audio)/waveform.png").status == 200)
        #expect(try await service.queued(kind) == 2)

        place.leave()
        #expect(try await large == [200, 200])
    }

    @Test(arguments: [false, true]) func workThatNobodyWaitsForIsDropped(resets: Bool) async throws
    {
        let service = try TestService()
        let audio = try await service.upload(tone())
        let place = try await occupy(.drawing, of: service)
        let client = try TestClient(port: service.running.port)
        try await client.sendRequest("GET", "\(audio)/\(poster)")
        try await waitUntil("it waits") { try await service.queued(.drawing) == 1 }
        if resets { await client.reset() } else { await client.close() }
        try await waitUntil("it is dropped") { try await service.queued(.drawing) == 0 }
        place.leave()
        #expect(try await service.metric("memory_cache_bytes") == 0)
    }

    @Test func keylessWorkIsSmallAndComesLast() async throws {
        let service = try TestService { $0.apiKeys = [key] }
        let huge = "width=8000&height=4000"
        for target in ["/v1/audio/demo/waveform.png?\(huge)", "/v1/wave.png?\(huge)"] {
            #expect(try await service.get(target).status == 401)
        }
        let heavy = "/v1/audio/demo/spectrogram?fftSize=65536&count=32768"
        #expect(try await service.get(heavy).status == 401)
        #expect(try await service.get("/v1/audio/demo/spectrogram.png").status == 200)
        #expect(try await service.get("/v1/wave.png?width=8000&height=2000", bearer).status == 200)

        let place = try await occupy(.drawing, of: service)
        async let keyless = service.get("/v1/audio/demo/waveform.png").status
        try await waitUntil("it waits") { try await service.queued(.drawing) == 1 }
        #expect(try await service.get("/v1/audio/demo/waveform.png", bearer).status == 200)
        #expect(try await service.queued(.drawing) == 1)
        place.leave()
        #expect(try await keyless == 200)
    }

    @Test func aJobIsShortByItsCostAndNotByItsFile() async throws {
        let service = try TestService()
        let audio = try await service.upload(tone())
        let place = try await occupy(.decoding, of: service)
        let client = try TestClient(port: service.running.port)
        try await client.sendRequest("GET", "\(audio)/spectrogram?fftSize=65536&count=32768")
        try await waitUntil("it waits") { try await service.queued(.decoding) == 1 }
        #expect(try await service.send("POST", "/v1/peaks", body: tone(1)).status == 200)
        #expect(try await service.queued(.decoding) == 1)
        await client.reset()
        try await waitUntil("it is dropped") { try await service.queued(.decoding) == 0 }
        place.leave()
    }

    @Test func cachesYieldTheirMemoryToWork() async throws {
        let service = try TestService()
        _ = try await service.get("/v1/wave.png")
        #expect(try await service.metric("memory_cache_bytes") != 0)
        let admission = service.backend.admission
        let place = try await admission.enter(
            Demand(.drawing, Cost(seconds: 1, memory: admission.limits.memory)))
        #expect(try await service.metric("memory_cache_bytes") == 0)
        place.leave()
    }
}

extension TestService {
    func queued(_ kind: WorkKind) async throws -> Int? {
        try await metric("work_queued{kind=\"\(kind)\"}")
    }
}
