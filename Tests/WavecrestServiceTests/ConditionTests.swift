import Testing
import WavecrestTestSupport

/// Headers and forms that proxies and generated clients send.
struct ConditionTests {
    @Test func aWrongIfMatchIsRefusedAndChangesNothing() async throws {
        let service = try TestService()
        let path = try await service.upload(tone())
        let wrong = ["If-Match": "\"other\"", "Range": "bytes=0-1"]
        for (method, target) in [
            ("GET", "\(path)/source"), ("GET", "\(path)/peaks"), ("GET", "\(path)/peaks"),
            ("PUT", "\(path)/pin"), ("DELETE", path), ("DELETE", "/v1/cache"),
        ] {
            #expect(
                try await service.send(method, target, wrong).status == 412, "\(method) \(target)")
        }
        let description = try await service.get(path)
        #expect(description.json.pinned.bool == false)
        let tag = try #require(try await service.get("\(path)/source")["ETag"])
        #expect(
            try await service.get("\(path)/source", ["If-Match": "\"a\", \(tag)"]).status == 200)
        #expect(try await service.get("\(path)/source", ["If-Match": "W/\(tag)"]).status == 412)
        #expect(
            try await service.send("DELETE", path, ["If-Match": description["ETag"] ?? ""]).status
                == 204)
    }

    @Test func aReplyToAnyCredentialsIsPrivate() async throws {
        let service = try TestService()
        let path = try await service.upload(tone())
        for target in ["\(path)/peaks", "\(path)/source", "/v1/wave.svg", "/player.js"] {
            #expect(try await service.get(target)["Cache-Control"]?.hasPrefix("public") == true)
            let reply = try await service.get(target, ["Authorization": "Basic YTpi"])
            #expect(reply["Cache-Control"]?.hasPrefix("private") == true, "\(target)")
        }
    }

    @Test func theOnlyPartOfAFormIsTheAudio() async throws {
        let head = "--b\r\nContent-Disposition: form-data; name=file\r\n\r\n"
        let reply = try await TestService().send(
            "POST", "/v1/audio", ["Content-Type": "multipart/form-data; boundary=b"],
            body: head.utf8 + tone() + "\r\n--b--\r\n".utf8)
        #expect(reply.json.id.string == id(of: tone()))
    }
}
