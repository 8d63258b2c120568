import Testing
import WavecrestDecoding
import WavecrestStore
import WavecrestSystem
import WavecrestTestSupport
import WavecrestWaveform

@testable import WavecrestService

/// The option `track`, on a file whose tracks have the levels 0.125, 0.25 (the default) and 0.5.
struct TrackTests {
    let file: [UInt8]

    init() async throws { file = try await threeTrackFile() }

    @Test func repliesListTheTracksAndSayWhichWereRead() async throws {
        let service = try TestService()
        let path = try await service.upload(file)
        let usual = try await service.get("\(path)/peaks?count=1").json
        #expect(usual.peaks.numbers == [0.25])
        #expect(usual.track.numbers == [2])
        #expect(usual.tracks.list.map { $0["number"].number } == [1, 2, 3])
        #expect(usual.tracks.list.map { $0["default"].bool } == [false, true, false])
        #expect(usual.tracks.list.map(\.language.string) == [nil, "deu", nil])
        #expect(usual.tracks.list.map(\.title.string) == [nil, "Mix", nil])

        let two = try await service.get("\(path)/peaks?count=1&track=3,1&channels=split").json
        #expect(two.channels.list.map(\.max.numbers) == [[0.5], [0.125]])
        #expect(two.track.numbers == [3, 1])
        #expect(try await service.get("\(path)?track=3,1").json.channelCount.number == 2)
    }

    @Test func aFileWithOneTrackThatStartsAtZeroSaysNothingOfEither() async throws {
        let reply = try await TestService().send("POST", "/v1/peaks?track=1", body: tone())
        #expect(reply.status == 200)
        #expect(reply.json.keys.isDisjoint(with: ["track", "tracks", "startTime"]))
    }

    @Test func aLateStartIsGiven() async throws {
        let reply = try await TestService().send("POST", "/v1/peaks", body: lateFile())
        #expect(reply.json.startTime.number == 5)
        #expect(reply.json.duration.number == 1)
    }

    @Test func everyViewReadsTheChosenTrack() async throws {
        let service = try TestService()
        let path = try await service.upload(file)
        for name in catalog.views.map(\.name) + ["peaks.events"] {
            // The tracks differ only in their level, and all their energy is at 0 Hz.
            let query =
                name.hasPrefix("waveform") || name.hasPrefix("card")
                ? "normalize=false&"
                : name.hasPrefix("spectr")
                    ? "bands=all&" : name.hasPrefix("diff") ? "against=\(id(of: file))&" : ""
            let first = try await service.get("\(path)/\(name)?\(query)track=1")
            let third = try await service.get("\(path)/\(name)?\(query)track=3")
            #expect(first.status == 200, "\(name): \(first.text)")
            #expect(third.status == 200, "\(name): \(third.text)")
            #expect(first.body != third.body, "\(name)")
        }
        for (track, level) in [(1, -18.06), (2, -12.04), (3, -6.02)] {
            let analysis = try await service.get("\(path)/analysis?track=\(track)").json
            #expect(analysis.samplePeak.number == level)
            let check = try await service.get("\(path)/check?track=\(track)&maxTruePeak=-8")
            #expect(check.status == (track == 3 ? 422 : 200))
        }
    }

    @Test func linksAndEmbedsPassTheTrackOnButNotToTheSource() async throws {
        let service = try TestService { $0.apiKeys = [key] }
        let path = try await service.upload(file)
        let links = try await service.get("\(path)?track=3", bearer).json.links
        #expect(try await service.get(links.peaks.string ?? "").json.track.numbers == [3])
        #expect(try await service.get(links.source.string ?? "").body == file)

        let page = try await service.get(links.embed.string ?? "").text
        #expect(page.contains(#"track="3""#))
        #expect(page.contains("waveform.svg?track=3"))
        #expect(page.contains("source?signature="))
    }

    @Test func theDefaultTrackByItsNumberNeedsNoDecodeAndNoSource() async throws {
        let service = try TestService()
        let path = try await service.upload(file, "store=summary")
        #expect(try await service.get("\(path)/peaks?count=1&track=2").json.peaks.numbers == [0.25])
        #expect(try await service.metric("decodes_total") == 1)
        #expect(try await service.get("\(path)/peaks?track=1").code == "source-evicted")
    }

    @Test func anotherTracksSummaryOutlivesTheSource() async throws {
        let service = try TestService { $0.memoryCache = 0 }
        let path = try await service.upload(file, "store=summary&track=3")
        #expect(try await service.get("\(path)/peaks?count=1&track=3").json.peaks.numbers == [0.5])
        #expect(try await service.get("\(path)/peaks?count=1").json.peaks.numbers == [0.25])
        #expect(try await service.metric("decodes_total") == 2)
    }

    @Test func aURLIsFetchedAgainForAnotherTrack() async throws {
        let service = try TestService()
        let origin = try Origin(file)
        let target = "/v1/peaks?count=1&store=summary&\(origin.url())"
        #expect(try await service.get(target).json.peaks.numbers == [0.25])
        #expect(try await service.get(target + "&track=1").json.peaks.numbers == [0.125])
        #expect(origin.requests.count == 2)
    }

    @Test(arguments: [
        ("4", "3 sound tracks"), ("1,9", "3 sound tracks"), ("0", "from 1"), ("1,1", "different"),
        ("1,", "from 1"), ("", "from 1"),
    ])
    func aTrackThatDoesNotExistIsRefused(track: String, words: String) async throws {
        let reply = try await TestService().send("POST", "/v1/peaks?track=\(track)", body: file)
        #expect(reply.code == "invalid-option")
        #expect(reply.json.option.string == "track")
        #expect(reply.text.contains(words), "\(reply.text)")
    }

    @Test func precomputedAmplitudesHaveNoTracks() async throws {
        let body = Array("[0, 1]".utf8)
        let reply = try await TestService().send("POST", "/v1/waveform.svg?track=1", body: body)
        #expect(reply.json.option.string == "track")
    }

    @Test func onlyAnotherTrackChangesAStoredKey() throws {
        #expect(DerivedResults.key(of: InfoJob(), tracks: .default) == "InfoJob ")
        let tracks = try #require(TrackSelection([3, 1]))
        #expect(DerivedResults.key(of: SummaryJob(), tracks: tracks) == "SummaryJob  track=3,1")
    }
}

/// Tags and chapters, and summaries that an earlier version stored without them.
struct MetadataTests {
    let file: [UInt8]

    init() async throws { file = try await threeTrackFile() }

    /// Stores `file` with a summary as the first release made it, and returns its path.
    private func storeOutdated(in service: TestService, keepingSource: Bool) throws -> String {
        let info = AudioInfo(sampleRate: 8000, channelCount: 1, frames: 8000)
        let summary = try #require(
            Summary(
                samples: [Float](repeating: 0.125, count: 8000), channelCount: 1, sampleRate: 8000))
        let stored = StoredSummary(
            revision: 1, sourceSize: file.count, bytes: info.bytes + summary.bytes)
        let spool = try service.store.makeSpool()
        try file.withUnsafeBytes(spool.append)
        try service.store.add(spool.finish(), summary: stored, keepSource: keepingSource, pin: nil)
        return "/v1/audio/\(id(of: file))"
    }

    private func serviceWhoseDecoderCannotStart() throws -> TestService {
        try TestService {
            $0.ffmpeg = "/bin/false"
            $0.usesFFmpegLibraries = false
        }
    }

    @Test func aDescriptionHasTagsChaptersAndTheBitDepth() async throws {
        let description = try await TestService().send("POST", "/v1/audio", body: file).json
        #expect(description.tags.title.string == awkwardTitle)
        #expect(description.tags.artist.string == "Ann")
        #expect(description.tags.keys == ["title", "artist", "album"])
        #expect(description.chapters.list.map(\.start.number) == [0, 0.4])
        #expect(description.chapters.list.map(\.end.number) == [0.4, 1])
        #expect(description.chapters.list.map(\.title.string) == ["Intro", "Talk"])
        #expect(description.bitDepth.number == 16)
    }

    @Test func olderAudioGainsThemFromItsSource() async throws {
        let service = try TestService()
        let path = try storeOutdated(in: service, keepingSource: true)
        #expect(try await service.get(path).json.tags.artist.string == "Ann")
        #expect(try service.store.summary(AudioID(hashing: file))?.revision == decoderRevision)
    }

    @Test func withNoSourceTheyAreNullAndNoTrackIsGuessed() async throws {
        let service = try TestService()
        let path = try storeOutdated(in: service, keepingSource: false)
        let description = try await service.get(path).text
        #expect(
            description.contains(#""tags":null,"chapters":null,"bitDepth":null,"bitRate":null"#))
        #expect(try await service.get("\(path)/peaks?count=1").json.peaks.numbers == [0.125])
        #expect(try await service.get("\(path)/peaks?track=1").code == "source-evicted")
    }

    @Test func anOldSummaryIsServedWhileTheDecoderCannotStart() async throws {
        let service = try serviceWhoseDecoderCannotStart()
        let path = try storeOutdated(in: service, keepingSource: true)
        #expect(try await service.get("\(path)/peaks?count=1").json.peaks.numbers == [0.125])
        let uploaded = try await service.send("POST", "/v1/peaks?count=1", body: file)
        #expect(uploaded.json.peaks.numbers == [0.125])
    }

    @Test func aDecoderThatCannotStartIsLoggedOnceAndBlamesNoFileOrURL() async throws {
        let service = try serviceWhoseDecoderCannotStart()
        let origin = try Origin(file)
        for _ in 0..<3 {
            let reply = try await service.get("/v1/peaks?\(origin.url())")
            #expect(reply.status == 503)
            #expect(reply.code == "decoder-unavailable")
        }
        #expect(origin.requests.count == 3)
        #expect(try await service.metric("worker_crashes_total") == 0)
        #expect(service.logText.ranges(of: "A decoder cannot start").count == 1)
    }
}
