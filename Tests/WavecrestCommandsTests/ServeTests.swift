import Glibc
import Testing
import WavecrestTestSupport

struct ServeTests {
    @Test func healthTellsALiveServerFromAStoppedOne() async throws {
        let server = try await ServerProcess()
        #expect(
            try await wavecrest("health", environment: ["WAVECREST_PORT": "\(server.port)"]).status
                == 0)
        server.signal(SIGTERM)
        #expect(try await server.status() == 0)
        #expect(try await wavecrest("health", "--port", "\(server.port)").status == 1)
    }

    @Test func signedPathsAndTokensOpenAClosedServer() async throws {
        let key = String(repeating: "k", count: 32)
        let keys = ["WAVECREST_API_KEYS": key]
        let server = try await ServerProcess(environment: keys)
        let stored = try await server.send(
            "POST", "/v1/audio", headers: ["Authorization": "Bearer \(key)"], body: wavFile(sine()))
        let id = try #require(stored.json.id.string)
        let signed = try await wavecrest(
            "sign", "/v1/audio/\(id)/waveform.svg?color=#f00&title=Où suis-je", "--expires", "1h",
            environment: keys)
        #expect(
            try await server.send("GET", String(signed.text.dropLast())).text.contains("Où suis-je")
        )
        let token = try await wavecrest("token", id, "--views", "peaks", environment: keys).text
            .dropLast()
        #expect(try await server.send("GET", "/v1/audio/\(id)/peaks?token=\(token)").status == 200)
        #expect(try await server.send("GET", "/v1/audio/\(id)/source?token=\(token)").status == 403)
        #expect(
            try await wavecrest("token", id, "--views", "peeks", environment: keys).errors.contains(
                "nearest is peaks"))
        #expect(try await wavecrest("sign", "/v1/peaks").errors.contains("no key"))
    }

    @Test func aMisspeltSettingStopsTheStart() async throws {
        let result = try await wavecrest(
            "serve", "--port", "0", environment: ["WAVECREST_APIKEYS": "x"])
        #expect(result.status == 2)
        #expect(result.errors.contains("WAVECREST_API_KEYS"))
    }
}
