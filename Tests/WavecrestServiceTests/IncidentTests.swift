import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestService

/// Whatever is lost has to show, and a race has to end in one of its orders.
struct IncidentTests {
    @Test func aDamagedPinIsLoggedCountedAndDescribed() async throws {
        let service = try TestService()
        let path = try await service.upload(tone(), "pin=true")
        try service.flipBit(inFileOfKind: "source", of: tone(), at: 100)

        #expect(try await service.get("\(path)/source").status == 410)
        let description = try await service.get(path).json
        #expect(description.pinned.bool == false)
        #expect(description.sourceLost.bool == true)
        #expect(try await service.metric("store_damaged_pins_total") == 1)
        #expect(try await service.metric("store_lost_sources") == 1)
        #expect(
            service.logLines.contains {
                $0.level.string == "error" && $0.id.string == id(of: tone())
            })

        try await service.upload(tone())
        #expect(try await service.get(path).json.pinned.bool == true)
        #expect(try await service.metric("store_lost_sources") == 0)
    }

    @Test func aPinnedUploadAndADeleteEndInOneOfTheTwoOrders() async throws {
        let service = try TestService()
        let audio = tone(seconds: 0.1)
        _ = try await together(4) { client in
            for _ in 0..<40 {
                if client.isMultiple(of: 2) {
                    let reply = try await service.send("POST", "/v1/audio?pin=true", body: audio)
                    #expect(reply.json.pinned.bool == true, "\(reply.text)")
                } else {
                    let reply = try await service.send("DELETE", "/v1/audio/\(id(of: audio))")
                    #expect([204, 404].contains(reply.status))
                }
            }
        }
    }

    @Test func theDebugLogFollowsARequest() async throws {
        let service = try TestService(logLevel: .debug)
        try await service.send("POST", "/v1/peaks", ["X-Request-Id": "good"], body: tone())
        try await service.send("POST", "/v1/peaks?v=hush", ["X-Request-Id": "bad"], body: [1, 2])
        func lines(of id: String) -> [ParsedJSON] {
            service.logLines.filter { $0.requestId.string == id }
        }
        #expect(
            lines(of: "good").filter { $0.message.string == "stage began" }.compactMap(
                \.stage.string)
                == ["receive", "decode", "render"])
        #expect(lines(of: "good").contains { $0.audio.string == id(of: tone()) })
        #expect(lines(of: "bad").contains { $0.code.string == "unsupported-format" })
        #expect(!service.logText.contains("hush"))
    }
}

extension TestService {
    var logLines: [ParsedJSON] { logText.split(separator: "\n").map { ParsedJSON($0.utf8) } }

    func path(ofKind kind: String, of audio: [UInt8]) throws -> String {
        let folder = "\(directory.path)/v1/audio/\(id(of: audio).prefix(2))"
        return try "\(folder)/" + #require(Files.list(folder).first { $0.hasSuffix(kind) })
    }

    func flipBit(inFileOfKind kind: String, of audio: [UInt8], at offset: Int) throws {
        let path = try path(ofKind: kind, of: audio)
        var bytes = try Files.read(path)
        bytes[offset] ^= 1
        try Files.write(bytes, to: path)
    }
}
