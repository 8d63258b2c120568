import Testing
import WavecrestHTTP
import WavecrestStore
import WavecrestSystem
import WavecrestTestRemotes

@testable import WavecrestS3

extension S3Bucket {
    init(at origin: String, sessionToken: String? = nil) throws {
        try self.init(
            url: "\(origin)/bucket/prefix", region: "eu-west-1",
            credentials: S3Credentials(
                accessKey: "id", secretKey: "secret", sessionToken: sessionToken))
    }
}

/// Failures that a real server does not give on demand.
@Suite struct S3FaultTests {
    @Test(arguments: [
        MockS3.error("SlowDown", status: 503), MockS3.error("InternalError", status: 200),
        MockS3.error("RequestTimeout", status: 400), Response(status: 429),
    ])
    func triesAgainAfterGrowingPauses(failure: Response) async throws {
        let origin = try Origin { _, number in number < 3 ? failure : Response() }
        let start = ContinuousClock.now
        try await S3Bucket(at: origin.url).put(.inMemory([1, 2, 3]), as: "key")
        #expect(origin.requests.map(\.contentLength) == [3, 3, 3, 3])
        #expect(.now - start > .seconds(1))
    }

    @Test(arguments: [(503, "SlowDown", 4), (403, "AccessDenied", 1), (307, "Redirect", 1)])
    func givesUpWithTheCause(status: Int, code: String, attempts: Int) async throws {
        var response = MockS3.error(code, status: status)
        response.headers.append("Location", "/elsewhere")
        let origin = try Origin(always: response)
        await expectUnavailable("\(status) (\(code))") {
            try await S3Bucket(at: origin.url).delete("key")
        }
        #expect(
            origin.requests.map(\.target) == Array(repeating: "/bucket/prefix/key", count: attempts)
        )
    }

    @Test func signsTheSessionToken() async throws {
        let origin = try Origin(always: Response())
        try await S3Bucket(at: origin.url, sessionToken: "token").delete("key")
        let headers = try #require(origin.requests.first).headers
        #expect(headers["x-amz-security-token"] == "token")
        #expect(headers["Authorization"]?.contains("/eu-west-1/s3/aws4_request") == true)
        #expect(headers["Authorization"]?.contains(";x-amz-security-token") == true)
    }

    @Test(arguments: ["same", "changed"])
    func aBrokenDownloadGoesOnIfTheObjectIsTheSame(entityTag: String) async throws {
        let origin = try Origin { _, number in
            number == 0
                ? try .cutShort("au", of: 5, headers: ["ETag": "same"])
                : Response("dio", status: 206, headers: ["ETag": entityTag])
        }
        let get = { try await S3Bucket(at: origin.url).get("key", limit: 9) }
        if entityTag == "same" {
            #expect(try await get() == Array("audio".utf8))
        } else {
            await expectUnavailable("changed while") { _ = try await get() }
        }
        #expect(origin.requests.map { $0.headers["Range"] } == [nil, "bytes=2-"])
    }

    @Test func aFailedPartIsSentAloneAndAFailedUploadIsAborted() async throws {
        let origin = try Origin { _, number in
            switch number {
            case 0: Response("<UploadId>a/b</UploadId>")
            case 2: MockS3.error("SlowDown", status: 503)
            case 4: MockS3.error("AccessDenied", status: 403)
            default: Response(headers: ["ETag": "tag"])
            }
        }
        var bucket = try S3Bucket(at: origin.url)
        bucket.partSize = 2
        await expectUnavailable("AccessDenied") {
            try await bucket.put(.inMemory([1, 2, 3, 4, 5]), as: "key")
        }
        let parts = [1, 2, 2, 3].map { "PUT partNumber=\($0)&uploadId=a%2Fb" }
        #expect(
            origin.requests.map { "\($0.method) \($0.query ?? "")" }
                == ["POST uploads="] + parts + ["DELETE uploadId=a%2Fb"])
    }

    @Test func aMultipartUploadIsCompleteOnlyIfTheBucketSaysSo() async throws {
        let origin = try Origin { _, number in
            Response(number == 0 ? "<UploadId>a</UploadId>" : "<?xml?>", headers: ["ETag": "tag"])
        }
        var bucket = try S3Bucket(at: origin.url)
        bucket.partSize = 2
        await expectUnavailable("did not say") {
            try await bucket.put(.inMemory([1, 2, 3]), as: "key")
        }
        #expect(origin.requests.last?.method == "DELETE")
    }

    @Test(arguments: [
        "<html>Welcome</html>", "<ListBucketResult><Key>prefix/cut",
        "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>",
        "<ListBucketResult><IsTruncated>true</IsTruncated>"
            + "<NextContinuationToken>again</NextContinuationToken></ListBucketResult>",
    ])
    func whatIsNoWholeListingIsAnError(page: String) async throws {
        let origin = try Origin(always: Response(page))
        await expectUnavailable("did not answer as S3 does") {
            _ = try await S3Bucket(at: origin.url).list("", after: nil)
        }
        #expect(origin.requests.count <= 2)
    }

    @Test(arguments: [
        ("s3://bucket", "r", "k"), ("http://127.0.0.1", "r", "k"),
        ("http://a:b@127.0.0.1/c", "r", "k"),
        ("http://127.0.0.1/b?c", "r", "k"), ("http://127.0.0.1/b", "r:s", "k"),
        ("http://127.0.0.1/b", "r", "k\n"),
    ])
    func refusesBadSettings(url: String, region: String, key: String) {
        #expect(throws: S3SettingsError.self) {
            try S3Bucket(
                url: url, region: region, credentials: S3Credentials(accessKey: key, secretKey: key)
            )
        }
    }
}
