import Testing
import WavecrestHTTP
import WavecrestS3
import WavecrestTestRemotes
import WavecrestTestSupport

@testable import WavecrestService

/// What the service does, and says, when its bucket misbehaves as real providers do.
struct BucketFaultTests {
    private let s3: MockS3

    init() throws { s3 = try MockS3() }

    private func replica(
        _ source: CredentialSource = .fixed(S3Credentials(accessKey: "id", secretKey: "secret"))
    ) throws -> TestService {
        let bucket = try S3Bucket(url: s3.url, region: "us-east-1", source: source)
        return try TestService { $0.bucket = bucket }
    }

    @Test(arguments: [false, true])
    func aCopyThatDoesNotSayItWorkedChangesNoPin(isPinned: Bool) async throws {
        let service = try replica()
        let path = try await service.upload(tone(), "pin=\(isPinned)")
        s3.fail { request, _ in
            request.headers["x-amz-copy-source"].map { _ in Response(#"<?xml version="1.0"?>"#) }
        }
        let reply = try await service.send(isPinned ? "DELETE" : "PUT", "\(path)/pin")
        #expect(reply.code == "not-durable")
        #expect(try await service.get(path).json.pinned.bool == isPinned)
        #expect(s3.count(isPinned ? "/pinned/" : "/cache/") == 2)
        #expect(service.logText.contains("did not say that it had succeeded"))
        #expect(try await replica().get("\(path)/source").body == tone())
    }

    @Test(arguments: ["pin=false", "pin=true"])
    func whatIsInTheBucketIsNotWrittenAgain(query: String) async throws {
        let service = try replica()
        for _ in 0..<2 { try await service.upload(tone(), query) }
        let writes = s3.requests.filter { $0.method == "PUT" }.map(\.target)
        #expect(writes.count { !$0.contains("/changes/") } == 2)
    }

    @Test(arguments: [(429, "TooManyRequests"), (403, "AccessDenied")])
    func oneKeysErrorIsThatKeysAlone(status: Int, code: String) async throws {
        let (one, two) = try (replica(), replica())
        let other = try await two.upload(tone(1))
        let refused = id(of: tone())
        s3.fail { request, _ in
            request.path.contains(refused) ? MockS3.error(code, status: status) : nil
        }
        try await one.upload(tone())
        #expect(try await one.get("\(other)/source").body == tone(1))
        #expect(try await one.metric("bucket_unsent") == 1)
        #expect(try await one.metric("bucket_failures_total") ?? 0 > 0)
        #expect(one.logText.contains("\(status) (\(code))"))

        s3.recover()
        await one.backend.editor.reconcile()
        #expect(try await one.metric("bucket_unsent") == 0)
        #expect(s3.count(refused) == 2)
    }

    @Test(arguments: ["pin=summary&store=summary", "pin=false"])
    func audioIsServedWhereMissingKeysAreDenied(query: String) async throws {
        let path = try await replica().upload(tone(), query)
        s3.fail { _, keyExists in keyExists ? nil : MockS3.error("AccessDenied", status: 403) }
        let service = try replica()
        #expect(try await service.get("/v1/audio/\(id(of: tone(1)))/peaks").status == 503)
        #expect(try await service.get("\(path)/peaks").status == 200)
        #expect(service.logText.contains("s3:ListBucket"))
    }

    @Test func credentialFilesAreReadAgain() async throws {
        let directory = try TemporaryDirectory()
        let file = try directory.write(Array("old\n".utf8), named: "token")
        let service = try replica(
            .files(accessKey: .text("id"), secretKey: .text("secret"), sessionToken: .file(file)))
        try await service.upload(tone())
        s3.fail { request, _ in
            request.headers["x-amz-security-token"] == "new"
                ? nil : MockS3.error("ExpiredToken", status: 400)
        }
        try await service.upload(tone(1))
        #expect(try await service.metric("bucket_unsent") == 1)
        #expect(service.logText.contains("ExpiredToken"))

        try directory.write(Array("new\r\n".utf8), named: "token")
        await service.backend.editor.reconcile()
        #expect(try await service.metric("bucket_unsent") == 0)
        #expect(s3.count("/cache/") == 4)
    }
}
