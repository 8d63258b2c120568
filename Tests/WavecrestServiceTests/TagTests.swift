import Testing
import WavecrestHTTP
import WavecrestTestSupport

@testable import WavecrestService

/// Who sees the tags, the chapters and the cover, and what is stored for cards and tints.
struct TagTests {
    @Test(
        arguments: [
            (nil, false), (["peaks", "waveform", "embed"], false), (["card"], true),
            (["source"], true),
        ] as [([String]?, Bool)])
    func publicReadDoesNotGiveThemAway(views: [String]?, maySee: Bool) async throws {
        var signer: Signer?
        let service = try TestService {
            $0.apiKeys = [key]
            $0.publicRead = true
            signer = $0.signer
        }
        let audio = try await fileWithCover("a.mp3")
        let path = try await service.upload(audio)
        let token = views.flatMap { signer?.token(for: id(of: audio), views: $0, expires: nil) }
        let query = token.map { "token=\(Query.encode($0))" } ?? "v=1"
        for view in ["card.svg?", "embed?", "peaks?tags=true&", "peaks.events?tags=true&"] {
            // The reply to a key comes first, so that a cache would have it to give away.
            #expect(
                try await service.get("\(path)/\(view)\(query)", bearer).text.contains("Secret"))
            #expect(
                try await service.get("\(path)/\(view)\(query)").text.contains("Secret") == maySee)
        }
        #expect(
            try await service.get("\(path)/card.svg?\(query)").text.contains("<image") == maySee)
        for view in ["peaks?tags", "waveform.svg?chapters", "card.png?chapters", "embed?chapters"] {
            #expect(
                try await service.get("\(path)/\(view)&\(query)").status == (maySee ? 200 : 403))
        }
        let page = try await service.get("\(path)/embed?\(query)").text
        #expect(page.contains(maySee ? "/card.png" : "/waveform.png"))
    }

    @Test func aSignedEmbedHasACardThatOpensWithNoKey() async throws {
        let service = try TestService { $0.apiKeys = [key] }
        let path = try await service.upload(fileWithCover("a.mp3"))
        let link = try #require(await service.get(path, bearer).json.links.embed.string)
        let page = try await service.get(link).text
        let preview = try #require(page.firstMatch(of: /og:image" content="[^"]*?(\/v1\/[^"]*)/)).1
        #expect(preview.contains("/card.png"))
        let card = try await service.get(String(preview.replacing("&amp;", with: "&")))
        #expect(card["Content-Type"] == "image/png")
    }

    @Test func onlyAKeyOrASignatureMayNameACover() async throws {
        let service = try TestService { $0.apiKeys = [key] }
        let origin = try await Origin(pictureFile("c.jpg", color: "blue"))
        let target = "/v1/audio/demo/card.svg?cover=\(Query.encode(origin.address))"
        #expect(try await service.get(target).status == 403)
        #expect(origin.requests.isEmpty)
        let path = try await service.upload(tone())
        let allowed = try await service.get(target.replacing("/v1/audio/demo", with: path), bearer)
        #expect(allowed.text.contains("<image"))
    }

    @Test func aCoverIsNeverReadFromTheServersDisk() async throws {
        let service = try TestService()
        let file = try await service.directory.write(
            pictureFile("c.png", color: "blue"), named: "c")
        let reply = try await service.get("/v1/audio/demo/card.svg?cover=\(Query.encode(file))")
        #expect(reply.status == 400)
    }

    @Test func standardBandsAreMeasuredOnceAndOnlyWhenAskedFor() async throws {
        let service = try TestService()
        let path = try await service.upload(tone())
        func storedBytes() async throws -> Double {
            try #require(await service.get("/v1/cache").json.bytes.number)
        }
        let before = try await storedBytes()
        _ = try await service.get("\(path)/waveform.png")
        #expect(try await storedBytes() == before)
        _ = try await service.get("\(path)/waveform.png?tint=bands")
        let tinted = try await storedBytes()
        #expect(tinted > before)
        _ = try await service.get("\(path)/waveform.svg?tint=spectrum&start=0.5")
        _ = try await service.get("\(path)/peaks?tint=bands")
        #expect(try await storedBytes() == tinted)
    }

    @Test func withOnlyASummaryATintSaysSoAndACardDoesWithoutItsCover() async throws {
        let service = try TestService()
        let path = try await service.upload(fileWithCover("a.mp3"), "store=summary")
        let tinted = try await service.get("\(path)/waveform.png?tint=bands")
        #expect(tinted.status == 410)
        #expect(tinted.text.contains("Only the summary"))
        #expect(try await service.get("\(path)/card.svg").text.contains("Secret title"))
    }
}
