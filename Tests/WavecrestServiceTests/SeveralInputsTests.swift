import Testing
import WavecrestDecoding
import WavecrestOptions
import WavecrestSchemas
import WavecrestSystem
import WavecrestTestSupport
import WavecrestTestWorker
import WavecrestViews

@testable import WavecrestCommands
@testable import WavecrestService

/// A view of two inputs. It uses the summary of each, and runs one job on both.
private struct GrowthView: JSONView {
    struct Growth: JSONObject {
        let oldFrames: Int
        let addedFrames: Int
        let grain: Int

        static let schemaName = "Growth"
        static let members: [Member<Self>] = [
            Member("oldFrames", .integer, \.oldFrames),
            Member("addedFrames", .integer, \.addedFrames),
            Member("grain", .integer, \.grain),
        ]
    }

    static let old = Input("old", option: "against")
    static let new = Input("new")

    let name = "growth"
    let purpose = "How much longer NEW is than OLD."
    let options: [OptionSpec] = []
    let inputs = [old, new]

    func prepare(_ options: Options) -> Computation<AudioReply<Growth>> {
        { inputs in
            let old = try await inputs[Self.old].summary().info
            let new = try await inputs[Self.new].summary().info
            let added = try await inputs.run(LengthDifferenceJob()).frames
            let growth = Growth(oldFrames: old.frames, addedFrames: added, grain: inputs.main.grain)
            return inputs.main.reply(new, growth)
        }
    }
}

struct SeveralInputsTests {
    let old = tone(seconds: 1)
    let new = tone(seconds: 3)

    private func service(_ configure: (inout Configuration) -> Void = { _ in }) throws
        -> TestService
    {
        try TestService(views: [GrowthView()], configure)
    }

    private func expectGrowth(_ json: ParsedJSON, sourceLocation: SourceLocation = #_sourceLocation)
    {
        #expect(json.oldFrames.number == 8000, sourceLocation: sourceLocation)
        #expect(json.addedFrames.number == 16000, sourceLocation: sourceLocation)
        #expect(json.duration.number == 3, sourceLocation: sourceLocation)
    }

    @Test func eachInputCanBeAnIDAURLOrAPartOfTheBody() async throws {
        let service = try service()
        let both = try await service.send(
            "POST", "/v1/growth", formType, body: form(["new": new, "old": old]))
        expectGrowth(both.json)
        #expect(both["Audio-Id"] == id(of: new))

        let oldOrigin = try Origin(old)
        let newOrigin = try Origin(new)
        for against in ["against=\(id(of: old))", "againstUrl=\(oldOrigin.address)"] {
            expectGrowth(try await service.get("/v1/audio/\(id(of: new))/growth?\(against)").json)
            expectGrowth(try await service.get("/v1/growth?\(against)&\(newOrigin.url())").json)
            expectGrowth(try await service.send("POST", "/v1/growth?\(against)", body: new).json)
        }
    }

    @Test func swappedUploadsDoNotShareAReply() async throws {
        let service = try service()
        for (body, added) in [
            (form(["old": old, "new": new]), 16000.0), (form(["old": new, "new": old]), -16000),
        ] {
            let reply = try await service.send("POST", "/v1/growth", formType, body: body)
            #expect(reply.json.addedFrames.number == added)
        }
    }

    @Test(arguments: [false, true]) func deletingEitherInputDropsTheReply(deletesOld: Bool)
        async throws
    {
        let service = try service()
        let oldPath = try await service.upload(old)
        let newPath = try await service.upload(new)
        let target = "\(newPath)/growth?against=\(id(of: old))"
        _ = try await service.get(target)
        #expect(try await service.get(target)["Cache-Status"] == "wavecrest; hit")
        try await service.send("DELETE", deletesOld ? oldPath : newPath)
        #expect(try await service.metric("memory_cache_bytes") == 0)
        #expect(try await service.get(target).status == 404)
    }

    @Test func anEvictedSourceOfEitherURLIsFetchedAgain() async throws {
        let service = try service()
        let origin = try Origin(old)
        _ = try await service.get("/v1/peaks?store=summary&\(origin.url())")
        let path = try await service.upload(new)
        expectGrowth(try await service.get("\(path)/growth?againstUrl=\(origin.address)").json)
        #expect(origin.requests.count == 2)
    }

    @Test func eachInputNeedsATokenOfItsOwn() async throws {
        let service = try service { $0.apiKeys = [key] }
        try await service.upload(old)
        let target = try await service.upload(new) + "/growth?against=\(id(of: old))"
        let signer = try #require(Signer(keys: [key]))
        func token(_ audio: [UInt8], _ views: String...) -> String {
            signer.token(for: id(of: audio), views: views, expires: nil)
        }
        let main = target + "&token=\(token(new, "growth", "source"))"
        #expect(try await service.get(main).status == 401)
        #expect(
            try await service.get(main + "&againstToken=\(token(new, "growth"))").code
                == "invalid-signature")
        #expect(
            try await service.get(main + "&againstToken=\(token(old, "peaks"))").code == "forbidden"
        )
        #expect(try await service.get("/v1/audio/demo/growth?against=\(id(of: old))").status == 401)

        // The caller gets the lesser of the two tokens' rights.
        let limited = try await service.get(main + "&againstToken=\(token(old, "growth"))").json
        expectGrowth(limited)
        #expect(limited.grain.number == 64)
        let full = try await service.get(main + "&againstToken=\(token(old, "growth", "source"))")
            .json
        #expect(full.grain.number == 1)
        expectGrowth(try await service.get(signer.signed(target, expires: nil)).json)
    }

    @Test func publicReadByIDDoesNotOpenASecondInputByURL() async throws {
        let service = try service {
            $0.apiKeys = [key]
            $0.publicRead = true
        }
        let origin = try Origin(old)
        let path = try await service.upload(new)
        #expect(try await service.get("\(path)/growth?against=demo").status == 200)
        #expect(try await service.get("\(path)/growth?againstUrl=\(origin.address)").status == 401)
        let both = try await service.get("\(path)/growth?against=demo&againstUrl=\(origin.address)")
        #expect(both.json.option.string == "againstUrl")
        #expect(origin.requests.isEmpty)
    }

    @Test func aMissingOrWrongInputIsNamed() async throws {
        let service = try service()
        #expect(try await service.get("/v1/audio/demo/growth").json.option.string == "against")
        let url = try await service.get("/v1/audio/demo/growth?againstUrl=nonsense")
        #expect(url.json.option.string == "againstUrl")
        let track = try await service.get("/v1/audio/demo/growth?against=demo&againstTrack=2")
        #expect(track.json.option.string == "againstTrack")
        #expect(
            try await service.send("POST", "/v1/growth", body: new).text.contains("-F old=@FILE"))
        let half = try await service.send("POST", "/v1/growth", formType, body: form(["new": new]))
        #expect(half.text.contains("no part 'old'"))
        let empty = try await service.send(
            "POST", "/v1/growth", formType, body: form(["new": new, "old": []]))
        #expect(empty.code == "empty-body")
        try await waitUntil("no spool is left") { try await service.metric("spooled_bytes") == 0 }
    }

    @Test func listingTheViewGivesItASchemaButNoLink() async throws {
        let service = try service()
        let description = try await service.get("/openapi.yaml").text
        for words in ["/v1/audio/{id}/growth", "againstUrl", "addedFrames", "NewAndOldForm"] {
            #expect(description.contains(words), "\(words)")
        }
        #expect(try await !service.get("/v1/audio/demo").json.links.keys.contains("growth"))
    }

    @Test func listingTheViewGivesItACommandWithTwoOperands() async throws {
        var catalog = catalog
        catalog.views.append(GrowthView())
        var configuration = Configuration()
        configuration.workerExecutable = builtProgram("WavecrestTestWorker")
        let commands = ViewCommand.all(catalog, limits: .success(configuration))
        let command = try #require(commands.first { $0.name == "growth" })
        #expect(command.operands == "OLD NEW")

        let directory = try TemporaryDirectory()
        let output = "\(directory.path)/growth.json"
        let files = [
            try directory.write(old, named: "old.wav"), try directory.write(new, named: "new.wav"),
        ]
        func run(_ words: [String]) async throws -> WavecrestCommands.ExitStatus {
            try await command.run(Arguments(words[...], for: command), environment: Environment())
        }
        #expect(try await run(files + ["-o", output]) == .success)
        expectGrowth(ParsedJSON(try Files.read(output)))
        let failure = await #expect(throws: Failure.self) { try await run([files[0]]) }
        #expect(failure?.message.contains("OLD NEW") == true)
    }
}
