import Testing
import WavecrestFetching
import WavecrestTestSupport

@testable import WavecrestService

/// Every route, in every mode, with every credential.
struct AccessTableTests {
    enum Mode: CaseIterable {
        case open, behindProxy, openAdmin, closed, publicRead, publicReadWithHosts
    }
    enum Credential: CaseIterable {
        case nothing, key, wrongKey, signature, expiredSignature, token, tokenOfOtherAudio
    }
    /// The rows of the table in docs/access.md.
    enum Row { case anyone, viewByID, viewByURL, source, diff, needsKey, administration }

    /// Every view but `diff` has the same rules, so a new one needs no row of its own.
    private static let views = catalog.views.map(\.name) + ["peaks.events"]

    private static var rows: [String: Row] {
        var rows: [String: Row] = [
            "GET /": .anyone, "GET /player.js": .anyone, "GET /openapi.yaml": .anyone,
            "GET /healthz": .anyone,
            "GET /readyz": .anyone, "GET /v1/wave.png": .anyone, "GET /v1/wave.svg": .anyone,
            "GET /v1/source": .source, "GET /v1/audio/{id}/source": .source,
            "GET /v1/embed": .viewByURL, "GET /v1/audio/{id}/embed": .viewByID,
            "POST /v1/audio": .needsKey, "GET /v1/audio/{id}": .needsKey,
            "GET /v1/cache": .needsKey, "GET /metrics": .needsKey,
            "PUT /v1/audio/{id}/pin": .administration, "DELETE /v1/audio/{id}/pin": .administration,
            "DELETE /v1/audio/{id}": .administration, "DELETE /v1/cache": .administration,
        ]
        for view in views {
            let isDiff = view.hasPrefix("diff")
            rows["GET /v1/\(view)"] = isDiff ? .diff : .viewByURL
            rows["GET /v1/audio/{id}/\(view)"] = isDiff ? .diff : .viewByID
            rows["POST /v1/\(view)"] = .needsKey
            rows["PUT /v1/\(view)"] = .needsKey
        }
        return rows
    }

    private static func admits(_ row: Row, _ mode: Mode, _ credential: Credential) -> Bool {
        switch (mode, row, credential) {
        case (_, .anyone, _), (.open, _, _), (.openAdmin, _, _): true
        case (.behindProxy, _, _): row != .administration
        case (_, _, .key): true
        case (_, .needsKey, _), (_, .administration, _): false
        case (_, .diff, _): credential == .signature
        case (_, _, .signature), (_, _, .token): true
        case (.publicRead, .viewByID, .nothing), (.publicReadWithHosts, .viewByID, .nothing),
            (.publicReadWithHosts, .viewByURL, .nothing):
            true
        default: false
        }
    }

    @Test(arguments: Mode.allCases)
    func everyRouteAdmitsWhomItShould(in mode: Mode) async throws {
        let service = try TestService {
            if mode == .behindProxy || mode == .openAdmin {
                $0.publicURL = PublicURL("https://waves.example")
            }
            $0.openAdmin = mode == .openAdmin
            if [.closed, .publicRead, .publicReadWithHosts].contains(mode) { $0.apiKeys = [key] }
            $0.publicRead = mode == .publicRead || mode == .publicReadWithHosts
            if mode == .publicReadWithHosts { $0.allowedHosts = [HostPattern("127.0.0.1")!] }
        }
        let audio = tone(seconds: 0.1)
        let signer = Signer(keys: [key])!
        let rows = Self.rows
        let origin = try Origin(audio)
        let routes = RouteTable(catalog).routes
        #expect(Set(rows.keys) == Set(routes.map { "\($0.method) \($0.path)" }))
        for route in routes {
            let row = try #require(rows["\(route.method) \(route.path)"])
            let isByURL = route.method == "GET" && route.options.contains { $0.name == "url" }
            let isPicture = route.path.hasSuffix(".png")
            let plain =
                route.path.replacing("{id}", with: id(of: audio)) + "?v=1"
                + (isByURL ? "&\(origin.url())" : "") + (isPicture ? "&width=400" : "")
                + (route.path.contains("/diff") ? "&against=\(id(of: audio))" : "")
            // The key comes first, so that a cached reply is there for the others to be refused.
            for credential in [.key] + Credential.allCases {
                let isAdmitted = Self.admits(row, mode, credential)
                // Where these are no options they are refused as such, once the caller is in.
                let takesThem = route.options.contains { $0.name == "token" } || !isAdmitted
                let subject =
                    credential == .tokenOfOtherAudio
                    ? id(of: []) : isByURL ? origin.address : id(of: audio)
                let target =
                    switch credential {
                    case .signature where takesThem: signer.signed(plain, expires: nil)
                    case .expiredSignature where takesThem: signer.signed(plain, expires: 1)
                    case .token where takesThem, .tokenOfOtherAudio where takesThem:
                        plain + "&token="
                            + signer.token(
                                for: subject, views: Self.views + ["source", "embed"], expires: nil)
                    default: plain
                    }
                if row == .administration || credential == .key { try await service.upload(audio) }
                let headers =
                    credential == .key
                    ? bearer : credential == .wrongKey ? ["Authorization": "Bearer \(key)x"] : [:]
                let reply = try await service.send(
                    route.method, target, headers, body: route.permission == .upload ? audio : nil)
                let expected = isAdmitted ? [200, 201, 204] : [401, 403]
                #expect(
                    expected.contains(reply.status),
                    "\(route.method) \(route.path) with \(credential): \(reply.status)")
            }
        }
    }
}
