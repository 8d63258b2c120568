import Testing
import WavecrestHTTP
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestService

struct ViewTests {
    let service: TestService

    init() throws { service = try TestService() }

    @Test func everyViewIsTheSameByUploadURLAndID() async throws {
        let origin = try Origin(tone())
        for view in catalog.views {
            let target = view.name + view.query(against: tone())
            let posted = try await service.send("POST", "/v1/\(target)", body: tone())
            #expect(posted.status == 200, "\(view.name): \(posted.text)")
            #expect(posted["Audio-Id"] == id(of: tone()))
            #expect(posted["Content-Type"] == view.mediaType)
            #expect(
                try await service.send("PUT", "/v1/\(target)", body: tone()).body == posted.body)
            #expect(try await service.get("/v1/\(target)\(origin.url())").body == posted.body)
            #expect(
                try await service.get("/v1/audio/\(id(of: tone()))/\(target)").body == posted.body)
        }
        #expect(try await service.metric("decodes_total") == 1)
    }

    @Test func theDemoServesEveryLinkThatItLists() async throws {
        let description = try await service.get("/v1/audio/demo").json
        #expect(description.duration.number == 30)
        #expect(description.links.keys.count == catalog.views.count { $0.inputs.count == 1 } + 3)
        for name in description.links.keys {
            #expect(
                try await service.get(description.links[name].string ?? "").status == 200, "\(name)"
            )
        }
    }

    @Test func aFormGivesTheSameAsItsFile() async throws {
        let head =
            "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.mp3\"\r\n\r\n"
        let form = Array(head.utf8) + tone(seconds: 3) + "\r\n--b--\r\n".utf8
        let headers = ["Content-Type": "multipart/form-data; boundary=b"]
        #expect(
            try await service.send("POST", "/v1/peaks", headers, body: form).json.id.string
                == id(of: tone(seconds: 3)))
        #expect(
            try await service.send("POST", "/v1/peaks", headers, body: form.dropLast(9)).code
                == "invalid-request")
    }

    @Test func aReplyIsCachedAndValidated() async throws {
        let target = try await service.upload(tone()) + "/waveform.svg"
        let first = try await service.get(target)
        let second = try await service.get(target)
        #expect(first["Cache-Status"] == "wavecrest; fwd=miss")
        #expect(second["Cache-Status"] == "wavecrest; hit")
        #expect(first["Server-Timing"]?.contains("render;dur=") == true)
        #expect(second["Cache-Control"] == "public, max-age=86400")
        #expect(second["Vary"] == "Accept-Encoding")
        #expect(second["Content-Security-Policy"]?.hasPrefix("default-src 'none'") == true)
        let head = try await service.send("HEAD", target)
        #expect(head["ETag"] == first["ETag"])
        #expect(head["Content-Length"] == "\(first.body.count)")
        #expect(try await service.get(target, ["If-None-Match": first["ETag"] ?? ""]).status == 304)

        let zipped = try await service.get(
            target, ["Accept-Encoding": "gzip", "If-None-Match": first["ETag"] ?? ""])
        #expect(zipped.status == 200)
        #expect(zipped["Content-Encoding"] == "gzip")
        #expect(try await runProgram(["gunzip"], input: zipped.body).output == first.body)
    }

    @Test func everyJSONReplyKeepsToItsSchema() async throws {
        let path = try await service.upload(tone())
        let views = catalog.views.filter { $0.mediaType == "application/json" }
        #expect(views.count >= 5)
        for view in views {
            let keys = try await service.get("\(path)/\(view.name)\(view.query(against: tone()))")
                .json.keys
            var schema = try #require(view.resultSchema, "\(view.name) is to be a JSONView")
            // With no options, a view that has several formats answers in the one with an id.
            if case .named(_, .anyOf(let formats)) = schema {
                schema = try #require(formats.first { $0.properties.contains { $0.name == "id" } })
            }
            #expect(keys.isSubset(of: schema.properties.map(\.name)), "\(view.name)")
            #expect(
                keys.isSuperset(of: schema.properties.filter(\.isRequired).map(\.name)),
                "\(view.name)")
        }
    }

    @Test func aRepeatedUploadIsAHitAndAnotherIsNot() async throws {
        try await service.send("POST", "/v1/peaks", body: tone())
        #expect(
            try await service.send("POST", "/v1/peaks", body: tone())["Cache-Status"]
                == "wavecrest; hit")
        #expect(
            try await service.send("POST", "/v1/peaks", body: tone(1)).json.id.string
                == id(of: tone(1)))
    }

    @Test func anEmbedsPreviewKeepsToTheLimitOnPixels() async throws {
        let service = try TestService { $0.maxPixels = 189_000 }
        let page = try await service.get("/v1/audio/demo/embed")
        #expect(page.text.contains(#""og:image:width" content="560""#))
        let card = try await service.get("/v1/audio/demo/card.svg")
        #expect(card.text.contains(#"width="560" height="294""#))
    }

    @Test func aHitAllocatesLittle() async throws {
        let target = try await service.upload(tone()) + "/waveform.png?width=300"
        _ = try await service.get(target)
        let request = Request(method: "GET", target: target, peer: SocketAddress("127.0.0.1")!)
        let match = try #require(
            try? Router(RouteTable(catalog), files: [], pathPrefix: "").match(request))
        guard case .routed(let routed) = match else { throw NeverHappened(what: "a route") }
        var response: Response?
        let count = try allocations {
            response = try service.running.service.handlers.answerAtOnce(
                routed, Grant(mayReadSource: true))
        }
        #expect(response?.status == 200)
        #expect(count <= 6)
    }

    @Test func warningsComeInTheJSONOrAHeader() async throws {
        let cut = Array(tone().dropLast(4000))
        #expect(
            try await service.send("POST", "/v1/peaks", body: cut).json.warnings.list.map(
                \.code.string) == ["truncated"])
        #expect(
            try await service.send("POST", "/v1/waveform.png", body: cut)["Audio-Warnings"]
                == "truncated")
    }

    @Test func precomputedAmplitudesAreDrawnAndNotStored() async throws {
        let reply = try await service.send(
            "POST", "/v1/waveform.svg", body: Array(#"{"amplitudes": [0, 1], "duration": 2}"#.utf8))
        #expect(reply.status == 200)
        #expect(reply["Audio-Id"] == nil)
        #expect(reply.text.contains("<svg"))
        #expect(try await service.get("/v1/cache").json.entries.number == 0)
    }

    @Test func aFailedCheckIsAProblemWithItsChecks() async throws {
        let reply = try await service.send("POST", "/v1/check?minDuration=2", body: tone())
        #expect(reply.status == 422)
        #expect(reply.code == "check-failed")
        #expect(reply.json.passed.bool == false)
        #expect(
            reply.json.checks.list.first { $0.name.string == "minDuration" }?.actual.number == 1)
    }

    @Test func badRequestsAreProblemsAndLeaveNothing() async throws {
        let unknown = "/v1/audio/" + String(repeating: "0", count: 64)
        let cases: [(String, String, [UInt8]?, Int, String, String)] = [
            ("POST", "/v1/peaks", [], 400, "empty-body", "--data-binary"),
            (
                "POST", "/v1/peaks", Array("<!doctype html><html>".utf8), 415, "unsupported-format",
                "HTML"
            ),
            ("POST", "/v1/peaks", wavFile([]), 422, "no-audio", ""),
            ("POST", "/v1/peaks?cuont=3", tone(), 400, "invalid-option", "nearest is count"),
            ("POST", "/v1/peaks?live=true", tone(), 400, "invalid-option", "for a GET of peaks"),
            ("POST", "/v1/analysis?wait=1", tone(), 400, "invalid-option", "need all of the audio"),
            ("POST", "/v1/peaks?count=NaN", tone(), 400, "invalid-option", "whole number"),
            ("POST", "/v1/peaks?start=2&end=1", tone(), 400, "invalid-option", "must come after"),
            (
                "POST", "/v1/peaks?store=none&pin=true", tone(), 400, "invalid-option",
                "nothing to pin"
            ),
            ("POST", "/v1/peaks?linkExpires=1h", tone(), 400, "invalid-option", "no effect"),
            ("POST", "/v1/audio", Array(#"{"link": "x"}"#.utf8), 400, "invalid-request", "url"),
            ("GET", "/v1/peaks", nil, 400, "invalid-option", "url="),
            (
                "GET", "/v1/peaks?url=http://127.0.0.1:\(service.running.port)/a?b=1&c=2", nil, 400,
                "invalid-option", "%26"
            ),
            (
                "GET", "\(unknown)/waveform.svg?dpr=2", nil, 400, "invalid-option",
                "GET /v1/waveform.png"
            ),
            (
                "POST", "/v1/peaks", tone().filter { ![0, 10, 13].contains($0) }, 415,
                "unsupported-format", "--data-binary"
            ),
            (
                "GET", "/v1/peaks?url=file://\(service.directory.path)/a.wav", nil, 400,
                "invalid-option", "http"
            ),
            ("GET", "/v1/peaks?count=%zz", nil, 400, "invalid-request", "hex"),
            ("GET", "\(unknown)/peaks?pin=true", nil, 400, "invalid-option", "GET cannot pin"),
            ("GET", "\(unknown)/peaks", nil, 404, "not-found", "Upload it"),
            ("GET", "/v1/audio/12/peaks", nil, 404, "not-found", "SHA-256"),
            ("GET", "/v1/audio/demo/wavefrom.png", nil, 404, "not-found", "waveform.png"),
            ("DELETE", "/v1/peaks", nil, 405, "method-not-allowed", "GET, HEAD, POST"),
        ]
        for (method, target, body, status, code, words) in cases {
            let reply = try await service.send(method, target, body: body)
            #expect(reply.status == status, "\(target): \(reply.text)")
            #expect(reply.code == code, "\(target): \(reply.text)")
            #expect(
                words.isEmpty || reply.json.detail.string?.contains(words) == true, "\(reply.text)")
            #expect(reply["Content-Type"] == "application/problem+json")
            #expect(reply["Cache-Control"] == "no-store")
            #expect(reply["Access-Control-Allow-Origin"] == "*")
        }
        #expect(try await service.get("/v1/cache").json.bytes.number == 0)
        try await waitUntil("no spool is left") { try await service.metric("spooled_bytes") == 0 }
    }

    @Test func ofManyUnknownOptionsTheFirstIsNamed() async throws {
        let others = String(repeating: "&a", count: 30000)
        let reply = try await service.get("/v1/wave.svg?widht=1&dpr=2\(others)")
        #expect(reply.json.option.string == "widht")
    }

    @Test func trackersParametersAreIgnored() async throws {
        #expect(
            try await service.get("/v1/wave.svg?v=2&_=1&utm_source=a&fbclid=b&gclid=c").status
                == 200)
    }

    @Test func aBodyPastTheLimitIsRefusedBeforeItIsSent() async throws {
        let small = try TestService { $0.maxUpload = 1000 }
        #expect(
            try await small.send("POST", "/v1/peaks", ["Content-Length": "1001"]).code
                == "too-large")
    }
}
