import Testing
import WavecrestTestSupport

@testable import WavecrestService

struct OpenAccessTests {
    @Test func pagesOfOtherOriginsUploadOnlyIfListedAndNeverAdminister() async throws {
        let service = try TestService {
            $0.uploadOrigins = .listed(["https://a.example"])
            $0.openAdmin = true
        }
        let listed = ["Origin": "https://a.example"]
        let other = ["Origin": "https://b.example"]
        #expect(try await service.send("POST", "/v1/peaks", listed, body: tone()).status == 200)
        #expect(
            try await service.send("POST", "/v1/peaks", other, body: tone()).text.contains(
                "UPLOAD_ORIGINS"))
        #expect(
            try await service.send("POST", "/v1/peaks?PIN=summary", listed, body: tone()).status
                == 403)
        #expect(try await service.send("DELETE", "/v1/cache", listed).status == 403)
        #expect(
            try await service.send(
                "DELETE", "/v1/cache", ["Origin": "http://localhost:1", "Host": "localhost:1"]
            ).status == 200)
    }

    @Test func aForwardedCallerDoesNotAdministerAndAForeignHostIsRefused() async throws {
        let service = try TestService()
        #expect(
            try await service.send("DELETE", "/v1/cache", ["X-Forwarded-For": "192.0.2.1"]).text
                .contains("OPEN_ADMIN"))
        #expect(
            try await service.get("/v1/cache", ["Host": "rebound.example"]).text.contains(
                "PUBLIC_URL"))
    }

    @Test func onlyListedOriginsMayReadReplies() async throws {
        let service = try TestService { $0.corsOrigins = .listed(["https://a.example"]) }
        let preflight = try await service.send(
            "OPTIONS", "/v1/peaks",
            ["Origin": "https://a.example", "Access-Control-Request-Headers": "authorization"])
        #expect(preflight.status == 204)
        #expect(preflight["Access-Control-Allow-Origin"] == "https://a.example")
        #expect(preflight["Access-Control-Allow-Headers"] == "authorization")
        #expect(preflight["Vary"]?.contains("Origin") == true)
        #expect(
            try await service.get("/healthz", ["Origin": "https://b.example"])[
                "Access-Control-Allow-Origin"] == nil)
    }

    @Test func linksCarryThePublicURLAndItsPrefixIsOptional() async throws {
        let service = try TestService { $0.publicURL = PublicURL("https://example.com/waves/") }
        let path = try await service.upload(tone())
        #expect(
            try await service.get("/waves\(path)").json.links.peaks.string
                == "https://example.com/waves\(path)/peaks")
    }

    @Test func theSourceCanBeTurnedOffForAll() async throws {
        let service = try TestService {
            $0.servesSource = false
            $0.apiKeys = [key]
        }
        #expect(
            try await service.get(service.upload(tone()) + "/source", bearer).code
                == "source-disabled")
    }
}

struct ClosedAccessTests {
    let service: TestService
    let path: String
    let signer = Signer(keys: [key])!

    init() async throws {
        service = try TestService {
            $0.apiKeys = [key]
            $0.signingKeys = [key + "new", key]
        }
        path = try await service.upload(tone())
    }

    @Test func aRefusalComesBeforeTheBody() async throws {
        let reply = try await service.send(
            "POST", "/v1/peaks", ["Content-Length": "1000000", "Expect": "100-continue"])
        #expect(reply.status == 401)
        #expect(reply["WWW-Authenticate"] == "Bearer")
    }

    @Test func aSignatureCoversItsQueryExactly() async throws {
        let signed = signer.signed("\(path)/peaks?count=3", expires: unixTime() + 600)
        let reply = try await service.get(signed + "&utm_source=mail")
        #expect(reply.status == 200)
        #expect(reply.json.token.string == nil)
        #expect(reply.json.links.peaks.string == "\(path)/peaks")
        #expect(
            reply["Cache-Control"]?.split(separator: "=").last.flatMap { Int($0) } ?? .max <= 600)
        for forged in [
            signed.replacing("count=3", with: "count=4"), signed + "&start=0.5", signed + "x",
        ] {
            #expect(try await service.get(forged).code == "invalid-signature")
        }
        #expect(
            try await service.get(signer.signed("\(path)/peaks", expires: 1)).code
                == "signature-expired")
    }

    @Test func expiresIsNotTakenForLinkExpires() async throws {
        let reply = try await service.get("\(path)/peaks?expires=5m", bearer)
        #expect(reply.status == 400)
        #expect(reply.text.contains("linkExpires"))
    }

    @Test func aKeyGetsPrivateRepliesWithLinksThatExpire() async throws {
        let reply = try await service.get("\(path)/peaks?linkExpires=1h", bearer)
        #expect(reply["Cache-Control"]?.hasPrefix("private") == true)
        #expect(reply["Vary"]?.contains("Authorization") == true)
        let link = try #require(reply.json.links["waveform.png"].string)
        #expect(link.contains("?expires="))
        #expect(reply.json.token.string?.hasPrefix("0~") == false)
        #expect(try await service.get(link).status == 200)
        #expect(
            try await service.get("\(path)/spectrum.svg?token=\(reply.json.token.string ?? "")")
                .status == 200)
        #expect(!service.logText.contains(key))
        #expect(!service.logText.contains("signature="))
    }

    @Test func aTokenCoversItsViewsAndNoFinerPeaksThanItMayHear() async throws {
        func distinctPeaks(_ views: [String]) async throws -> Int {
            let token = signer.token(for: id(of: tone()), views: views, expires: nil)
            return Set(
                try await service.get("\(path)/peaks?end=0.008&count=64&token=\(token)").json.peaks
                    .numbers
            ).count
        }
        #expect(try await distinctPeaks(["peaks"]) == 1)
        #expect(try await distinctPeaks(["peaks", "source"]) > 30)
        let token = signer.token(for: id(of: tone()), views: ["peaks"], expires: nil)
        #expect(try await service.get("\(path)/peaks.dat?token=\(token)").status == 200)
        #expect(try await service.get("\(path)/source?token=\(token)").status == 403)
        #expect(
            try await service.get(
                "\(path)/source?token=\(token.replacing("peaks", with: "source"))"
            ).code == "invalid-signature")
    }

    @Test func aTokenHoldsForItsIDInCapitals() async throws {
        let token = signer.token(for: id(of: tone()), views: ["peaks", "source"], expires: nil)
        let capitals = "/v1/audio/\(id(of: tone()).uppercased())"
        #expect(try await service.get("\(capitals)/peaks?token=\(token)").status == 200)
        let page = try await service.get("\(capitals)/embed", bearer).text
        let passed = try #require(page.firstMatch(of: #/token="([^"]+)"/#)).1
        #expect(try await service.get("\(capitals)/peaks?token=\(passed)").status == 200)
    }

    @Test func aCacheKeyNeedsAKeyOrASignature() async throws {
        let origin = try Origin(tone())
        let target = "/v1/peaks?cacheKey=a&\(origin.url())"
        #expect(
            try await service.get(
                target + "&token="
                    + signer.token(for: origin.address, views: ["peaks"], expires: nil)
            ).status == 403)
        #expect(try await service.get(signer.signed(target, expires: nil)).status == 200)
    }

    @Test func anEmbedPassesOnNoMoreThanItsCallersRights() async throws {
        let expires = unixTime() + 600
        let signed = try await service.get(
            signer.signed("\(path)/embed?style=dots", expires: expires)
        ).text
        #expect(signed.contains("token=\"\(expires)~peaks,source~"))
        #expect(signed.contains("<audio"))
        let snapshot = try #require(signed.firstMatch(of: #/img src="\.\./\.\./\.\.([^"]+)"/#)).1
            .replacing("&amp;", with: "&")
        #expect(snapshot.contains("expires=\(expires)"))
        #expect(try await service.get(String(snapshot)).status == 200)

        let token = signer.token(for: id(of: tone()), views: ["embed", "peaks"], expires: nil)
        let silent = try await service.get("\(path)/embed?token=\(token)").text
        #expect(silent.contains("token=\"\(token)\""))
        #expect(silent.contains("muted-source"))
        #expect(!silent.contains("<audio"))
        #expect(!silent.contains("signature"))
    }

    @Test func aRefusedIframeShowsWordsAndNoJSON() async throws {
        let reply = try await service.get("\(path)/embed", ["Sec-Fetch-Dest": "iframe"])
        #expect(reply.status == 401)
        #expect(reply.text.hasPrefix("This needs a key"))
    }

    @Test func textInAnEmbedStaysText() async throws {
        let page = try await service.get(
            "\(path)/embed?title=%22%3E%3Cb%3E{{audio}}&marker=0.5,red,%22%3E%3Cb%3E", bearer
        ).text
        #expect(page.contains("<title>&quot;&gt;&lt;b&gt;{{audio}}</title>"))
        #expect(!page.contains("<b>"))
    }
}
