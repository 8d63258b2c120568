import Testing
import WavecrestStore
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestService

struct StoreTests {
    @Test func audioIsStoredDescribedAndDeleted() async throws {
        let service = try TestService()
        let made = try await service.send("POST", "/v1/audio", body: tone())
        let path = "/v1/audio/\(id(of: tone()))"
        #expect(made.status == 201)
        #expect(made["Location"] == path)
        #expect(made.json.frames.number == 8000)
        #expect(made.json.format.string == "wav")
        #expect(made.json.bytes.number == 16044)
        #expect(try await service.send("POST", "/v1/audio", body: tone()).status == 200)
        #expect(try await service.get(path).body == made.body)

        #expect(try await service.get("\(path)/peaks").status == 200)
        #expect(try await service.send("DELETE", path).status == 204)
        #expect(try await service.get("\(path)/peaks").status == 404)
        #expect(try await service.send("DELETE", path).status == 404)
    }

    @Test func onlyWhatIsAskedForIsKept() async throws {
        let service = try TestService { $0.keepsSource = false }
        let path = try await service.upload(tone())
        #expect(try await service.get(path).json.stored.string == "summary")
        #expect(try await service.get("\(path)/peaks").status == 200)
        #expect(try await service.get("\(path)/spectrum").code == "source-evicted")
        try await service.upload(tone(), "store=source")
        #expect(try await service.get("\(path)/spectrum").status == 200)

        let passing = try await service.send("POST", "/v1/spectrum?store=none", body: tone(1))
        #expect(passing.status == 200)
        #expect(passing.json.links.keys.isEmpty)
        #expect(try await service.get("/v1/audio/\(id(of: tone(1)))").status == 404)
    }

    @Test func pinsSurviveClearingAndAnAnalysisOutlivesItsSource() async throws {
        let service = try TestService()
        let whole = try await service.upload(tone(), "pin=true")
        let summary = try await service.upload(tone(1))
        let loose = try await service.upload(tone(2))
        #expect(
            try await service.send("PUT", "\(summary)/pin?pin=summary").json.pinned.bool == true)
        let analysis = try await service.get("\(summary)/analysis")
        #expect(try await service.send("DELETE", "/v1/cache").json.entries.number == 2)
        #expect(try await service.get("\(whole)/source").body == tone())
        #expect(try await service.get("\(summary)/source").status == 410)
        #expect(try await service.get("\(summary)/analysis").body == analysis.body)
        #expect(try await service.get(loose).status == 404)
        #expect(try await service.send("DELETE", "\(whole)/pin").json.pinned.bool == false)
    }

    @Test func aSourcePastTheBudgetIsAnsweredButCannotBePinned() async throws {
        let service = try TestService { $0.storeBudget = 700_000 }
        let long = tone(seconds: 60)
        #expect(
            try await service.send("POST", "/v1/audio?pin=true", body: long).code == "store-full")
        #expect(try await service.send("POST", "/v1/spectrum", body: long).status == 200)
        #expect(try await service.get("/v1/audio/\(id(of: long))").json.stored.string == "summary")
    }

    @Test func withNoRoomAViewIsAnsweredAndStoringIsRefused() async throws {
        let service = try TestService { $0.storeBudget = 1 }
        let reply = try await service.send("POST", "/v1/peaks", body: tone())
        #expect(reply.status == 200)
        #expect(reply.json.links.keys.isEmpty)
        #expect(try await service.send("POST", "/v1/audio", body: tone()).code == "store-full")
    }

    @Test(arguments: [false, true])
    func aBadSummaryIsMadeAgainFromItsSource(isOutdated: Bool) async throws {
        let service = try TestService { $0.memoryCache = 0 }
        let path = try await service.upload(tone())
        let audio = AudioID(hashing: tone())
        let right = try await service.get("\(path)/peaks").body
        var stored = try #require(try service.store.summary(audio))
        if isOutdated { stored.revision = 0 } else { stored.bytes.removeLast() }
        try service.store.putSummary(stored, for: audio)
        for _ in 0..<2 { #expect(try await service.get("\(path)/peaks").body == right) }
        #expect(try await service.metric("decodes_total") == 2)
    }

    @Test func anOutdatedSummaryWithNoSourceIsStillServed() async throws {
        let service = try TestService { $0.memoryCache = 0 }
        let path = try await service.upload(tone(), "store=summary")
        let audio = AudioID(hashing: tone())
        var stored = try #require(try service.store.summary(audio))
        stored.revision = 0
        try service.store.putSummary(stored, for: audio)
        #expect(try await service.get("\(path)/peaks").status == 200)
        try await service.upload(tone(), "store=summary")
        #expect(try service.store.summary(audio)?.revision != 0)
    }

    @Test func cutFilesAreAMissUntilTheAudioComesAgain() async throws {
        let service = try TestService { $0.memoryCache = 0 }
        let path = try await service.upload(tone())
        try await runProgram([
            "find", service.directory.path, "-type", "f", "-size", "+4k", "-exec", "truncate", "-s",
            "-7", "{}", "+",
        ])
        #expect(try await service.get("\(path)/source").status == 404)
        #expect(try await service.get("\(path)/peaks").status == 404)
        try await service.upload(tone())
        #expect(try await service.get("\(path)/source").body == tone())
    }

    @Test func aReadFinishesWholeThoughItsAudioIsDeleted() async throws {
        let service = try TestService()
        let audio = wavFile([Float](repeating: 0.25, count: 3_000_000), float: true)
        let path = try await service.upload(audio)
        let reader = try TestClient(port: service.running.port)
        try await reader.sendRequest("GET", "\(path)/source")
        #expect(try await reader.responseHead().status == 200)
        #expect(try await service.send("DELETE", path).status == 204)
        #expect(id(of: try await reader.read(audio.count)) == id(of: audio))
    }

    @Test func theSourceTakesRanges() async throws {
        let service = try TestService()
        let target = try await service.upload(tone()) + "/source"
        let part = try await service.get(target, ["Range": "bytes=4-9"])
        #expect(part.status == 206)
        #expect(part.body == Array(tone()[4...9]))
        #expect(part["Content-Range"] == "bytes 4-9/16044")
        #expect(part["Content-Type"] == "audio/wav")
        #expect(part["X-Content-Type-Options"] == "nosniff")
        #expect(
            try await service.get(target, ["Range": "bytes=4-9", "If-Range": part["ETag"] ?? ""])
                .status == 206)
        #expect(
            try await service.get(target, ["Range": "bytes=4-9", "If-Range": "\"other\""]).body
                == tone())
        #expect(try await service.get(target, ["If-None-Match": part["ETag"] ?? ""]).status == 304)
        let beyond = try await service.get(target, ["Range": "bytes=16044-"])
        #expect(beyond.code == "invalid-range")
        #expect(beyond["Content-Range"] == "bytes */16044")
    }
}
