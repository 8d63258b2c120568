import Glibc
import Testing
import WavecrestTestSupport

/// What one client has asked of a store, and what it was promised.
private struct Ledger {
    var sent: [KnownAudio] = []
    var pinned: [KnownAudio] = []

    /// Uploads and pins in both ways, until the server goes.
    init(workingOn server: ServerProcess, from first: Int, onReply: () -> Void) async {
        for number in first..<first + 4 {
            let audio = KnownAudio(number)
            sent.append(audio)
            let target = number % 3 == 0 ? "/v1/audio?pin=true" : "/v1/audio"
            guard let reply = try? await server.send("POST", target, body: audio.file) else {
                return
            }
            #expect(reply.status == 201, "\(reply.text)")
            onReply()
            if number % 3 == 0 { pinned.append(audio) }
            guard number % 3 == 1 else { continue }
            guard let pin = try? await server.send("PUT", "\(audio.path)/pin") else { return }
            // It may have been evicted already, wholly or down to its summary.
            if pin.json.pinned.bool == true { pinned.append(audio) }
        }
    }
}

struct KillTests {
    /// Room for the pins and little more, so that nearly every upload evicts.
    private static let flags = ["--store-budget", "3MiB"]

    /// Four stores, 25 times each.
    @Test(arguments: 0..<4) func killingLosesNoPinAndLeavesNoWrongData(seed: Int) async throws {
        var random = SeededRandom(seed: seed)
        let store = try TemporaryDirectory()
        var server = try await ServerProcess(store: store.path, flags: Self.flags)
        var pins = [KnownAudio]()
        var pinCount = 0
        var evictingRounds = 0
        for round in 0..<25 {
            let unfinished = try await server.beginUpload(of: KnownAudio(999))
            let ledgers = try await kill(server, amidWorkFrom: round * 8, using: &random)
            await unfinished.close()

            server = try await ServerProcess(store: store.path, flags: Self.flags)
            #expect(try server.temporaryFiles == [])
            pins += ledgers.flatMap(\.pinned)
            pinCount += ledgers.flatMap(\.pinned).count
            for audio in pins {
                #expect(try await server.send("GET", audio.path).json.pinned.bool == true)
                #expect(try await parts(of: audio, in: server) == 2, "round \(round)")
            }
            for audio in ledgers.flatMap(\.sent) {
                _ = try await parts(of: audio, in: server)
                // A pin may hold although its reply was lost.
                guard !pins.contains(where: { $0.path == audio.path }) else { continue }
                try await server.send("DELETE", "\(audio.path)/pin")
            }
            while pins.count > 2 {
                try await server.send("DELETE", "\(pins.removeFirst().path)/pin")
            }
            let usage = try await server.send("GET", "/v1/cache").json
            if try #require(usage.bytes.number) > 0.8 * #require(usage.budget.number) {
                evictingRounds += 1
            }
        }
        #expect(pinCount > 0, "The kills came too early to show anything.")
        #expect(evictingRounds > 0, "The kills came too early to show anything.")
    }

    @Test func workersDoNotOutliveAKilledServer() async throws {
        let server = try await ServerProcess()
        try await server.send("POST", "/v1/peaks", body: KnownAudio(0).file)
        let workers = try server.workers()
        #expect(!workers.isEmpty)
        server.signal(SIGKILL)
        try await waitUntil("the workers have gone") {
            workers.compactMap(ProcessFacts.init).isEmpty
        }
    }

    /// Kills a moment after some of the replies to two clients have come.
    private func kill(
        _ server: ServerProcess, amidWorkFrom first: Int, using random: inout SeededRandom
    ) async throws -> [Ledger] {
        let (replies, counter) = AsyncStream.makeStream(of: Void.self)
        async let ledgers = {
            defer { counter.finish() }
            async let one = Ledger(workingOn: server, from: first) { counter.yield() }
            async let other = Ledger(workingOn: server, from: first + 4) { counter.yield() }
            return await [one, other]
        }()
        for await _ in replies.prefix(.random(in: 0...5, using: &random)) {}
        try await Task.sleep(for: .microseconds(Int.random(in: 0...8000, using: &random)))
        server.signal(SIGKILL)
        #expect(try await server.status() == SIGKILL)
        return await ledgers
    }

    /// How many of its source and summary are served. Each must be right, or plainly absent.
    private func parts(of audio: KnownAudio, in server: ServerProcess) async throws -> Int {
        let source = try await server.send("GET", "\(audio.path)/source")
        let peaks = try await server.send("GET", "\(audio.path)/peaks?count=1")
        let hasSource = source.body == audio.file
        let hasSummary = audio.isMeasured(by: peaks)
        #expect(hasSource || [404, 410].contains(source.status), "\(source.status)")
        #expect(hasSummary || peaks.status == 404, "\(peaks.text)")
        return [hasSource, hasSummary].count { $0 }
    }
}
