import Synchronization
import Testing
import WavecrestTestSupport

@testable import WavecrestService

/// What happens while decoding is held up, or fails.
struct WorkTests {
    let gate: Gate

    init() throws { gate = try Gate() }

    @Test func simultaneousUploadsShareOneDecode() async throws {
        let service = try TestService { $0.workerExecutable = gate.executable }
        async let replies = together(8) { _ in
            try await service.send("POST", "/v1/audio", body: tone()).json.id.string
        }
        try await waitUntil("all have arrived") {
            try await service.metric("spooled_bytes") == 8 * tone().count
        }
        try gate.open()
        #expect(try await Set(replies) == [id(of: tone())])
        #expect(try await service.metric("decodes_total") == 1)
    }

    @Test func aFullQueueIsRefusedAtOnceAndTheRestGoesOn() async throws {
        let service = try TestService {
            $0.workerExecutable = gate.executable
            $0.queue = 3
        }
        _ = try await service.get("/v1/wave.png")
        try await withThrowingTaskGroup { group in
            for number in 0..<30 {
                group.addTask { try await service.send("POST", "/v1/peaks", body: tone(number)) }
            }
            // One worker, the place for a short file, and the queue.
            for _ in 0..<25 {
                let reply = try #require(try await group.next())
                #expect(reply.code == "overloaded")
                #expect(reply.status == 503)
                #expect(reply["Retry-After"] != nil)
            }
            #expect(try await service.get("/healthz").status == 200)
            #expect(try await service.get("/v1/wave.png")["Cache-Status"] == "wavecrest; hit")
            try gate.open()
            for try await reply in group { #expect(reply.status == 200) }
        }
    }

    @Test func aFileThatKeepsEndingWorkersIsTurnedAway() async throws {
        let crashing = try Gate(then: "kill -SEGV $$")
        try crashing.open()
        let service = try TestService { $0.workerExecutable = crashing.executable }
        for _ in 0..<6 {
            #expect(
                try await service.send("POST", "/v1/peaks", body: tone()).code == "decoder-crashed")
        }
        #expect(try await service.metric("worker_crashes_total") == 2)
    }

    @Test func workGoesOnWhenItsClientLeaves() async throws {
        let service = try TestService { $0.workerExecutable = gate.executable }
        let client = try await begin("/v1/peaks", on: service)
        await client.reset()
        try gate.open()
        try await waitUntil("it is stored") {
            try await service.get("/v1/audio/\(id(of: tone()))").status == 200
        }
    }

    @Test func closingAnEventStreamCancelsItsWork() async throws {
        let service = try TestService { $0.workerExecutable = gate.executable }
        await (try begin("/v1/peaks.events", on: service)).reset()
        try await waitUntil("the job has ended") { try await service.metric("jobs_running") == 0 }
        #expect(try await service.metric("decodes_total") == 0)
        #expect(try await service.metric("worker_crashes_total") == 0)
    }

    @Test func eventsGiveProgressAndThenThePeaksOrTheProblem() async throws {
        let service = try TestService()
        let origin = try Origin(tone())
        func events(_ target: String) async throws -> [(name: Substring, data: ParsedJSON)] {
            try await service.get(target).text.split(separator: "\n\n").filter { $0 != ":" }.map {
                event in
                let lines = event.split(separator: "\n")
                return (
                    lines[0].dropFirst("event: ".count),
                    ParsedJSON(lines[1].dropFirst("data: ".count).utf8)
                )
            }
        }
        let loaded = try await events("/v1/peaks.events?count=7&\(origin.url())")
        #expect(loaded.count > 1)
        #expect(
            loaded.dropLast().allSatisfy {
                $0.name == "progress"
            })
        #expect(loaded.dropLast().allSatisfy { $0.data.stage.string != nil })
        #expect(loaded.last?.name == "loaded")
        #expect(loaded.last?.data.amplitudes.numbers.count == 7)
        origin.serve(Array("<html><body>".utf8))
        let failed = try await events("/v1/peaks.events?\(origin.url("?other"))")
        #expect(failed.last?.name == "failed")
        #expect(failed.last?.data.code.string == "unsupported-format")
    }

    @Test func sharedWorkIsCancelledOnlyWithItsLastWaiter() async throws {
        let work = SharedWork<Int, Int>()
        let seen = Counter()
        let (release, releaser) = AsyncStream<Int>.makeStream()
        func waiter() -> Task<Int, any Error> {
            Task {
                try await work.value(
                    for: 0, observer: { _ in seen.value.add(1, ordering: .relaxed) }
                ) { report in
                    // Until one report reaches two observers.
                    repeat {
                        seen.value.store(0, ordering: .relaxed)
                        report(Progress(stage: .decoding, fraction: 0))
                        await Task.yield()
                    } while seen.value.load(ordering: .relaxed) < 2
                    return await release.first { _ in true } ?? -1
                }
            }
        }
        let first = waiter()
        let second = waiter()
        try await waitUntil("both wait") { seen.value.load(ordering: .relaxed) == 2 }
        first.cancel()
        await #expect(throws: CancellationError.self) { try await first.value }
        releaser.yield(7)
        #expect(try await second.value == 7)
    }

    private func begin(_ target: String, on service: TestService) async throws -> TestClient {
        let client = try TestClient(port: service.running.port)
        try await client.sendRequest("POST", target, body: tone())
        try await waitUntil("the job runs") { try await service.metric("jobs_running") == 1 }
        return client
    }
}

private final class Counter: Sendable {
    let value = Atomic(0)
}
