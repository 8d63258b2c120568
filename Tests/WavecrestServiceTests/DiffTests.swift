import Testing
import WavecrestTestSupport

@testable import WavecrestService

struct DiffTests {
    private let old = wavFile(lifelike(seed: 1, seconds: 1))
    private let new = wavFile(lifelike(seed: 1, seconds: 1).map { $0 / 2 })

    /// Stores both, and gives the target of a view of them.
    private func target(_ view: String, in service: TestService) async throws -> String {
        try await service.upload(old)
        return try await service.upload(new) + "/\(view)?against=\(id(of: old))"
    }

    @Test func aDifferenceIsA200HoweverTheAudioIsNamed() async throws {
        let service = try TestService()
        let origin = try Origin(old)
        let replies = [
            try await service.send(
                "POST", "/v1/diff", formType, body: form(["old": old, "new": new])),
            try await service.send("POST", "/v1/diff?againstUrl=\(origin.address)", body: new),
            try await service.get(target("diff", in: service)),
        ]
        for reply in replies {
            #expect(reply.status == 200 && reply.json.same.bool == false)
            #expect(reply.json.summary.string == "The same sound, 6.0 dB quieter")
        }
        let loose = try await service.get(target("diff", in: service) + "&ignore=gain")
        #expect(loose.json.same.bool == true)
        let picture = try await service.get(target("diff.png", in: service) + "&width=500")
        #expect(picture.status == 200 && picture.body.dropFirst().starts(with: "PNG".utf8))
    }

    @Test(arguments: ["diff", "diff.png"])
    func aClosedServiceWantsAKeyOrASignature(view: String) async throws {
        let service = try TestService {
            $0.apiKeys = [key]
            $0.publicRead = true
        }
        let target = try await target(view, in: service)
        let signer = try #require(Signer(keys: [key]))
        let tokens = [new, old].map {
            signer.token(for: id(of: $0), views: ["diff", "source"], expires: nil)
        }
        #expect(try await service.get(target, bearer).status == 200)
        #expect(try await service.get(signer.signed(target, expires: nil)).status == 200)
        #expect(try await service.get(target).status == 401)
        #expect(
            try await service.get("\(target)&token=\(tokens[0])&againstToken=\(tokens[1])").status
                == 401)
        #expect(
            try await service.get("/v1/audio/demo/\(view)?against=\(id(of: old))").status == 401)
    }

    @Test(arguments: ["diff", "diff.png"])
    func aServiceThatHidesItsAudioRefuses(view: String) async throws {
        let service = try TestService { $0.servesSource = false }
        #expect(try await service.get(target(view, in: service)).code == "source-disabled")
        let upload = try await service.send("POST", "/v1/\(view)?against=\(id(of: old))", body: new)
        #expect(upload.code == "source-disabled")
    }

    @Test(arguments: [false, true]) func deletingEitherAudioDropsTheDiff(deletesOld: Bool)
        async throws
    {
        let service = try TestService()
        let target = try await target("diff", in: service)
        _ = try await service.get(target)
        #expect(try await service.get(target)["Cache-Status"] == "wavecrest; hit")
        try await service.send("DELETE", "/v1/audio/\(id(of: deletesOld ? old : new))")
        #expect(try await service.metric("memory_cache_bytes") == 0)
        #expect(try await service.get(target).status == 404)
    }
}
