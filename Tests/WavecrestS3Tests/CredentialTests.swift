import Testing
import WavecrestHTTP
import WavecrestTestRemotes
import WavecrestTestSupport

@testable import WavecrestS3

/// Credentials of a role, from mocks of the endpoints that AWS documents.
@Suite struct CredentialTests {
    private static let past = "2001-01-01T00:00:00Z"
    private static let future = "2999-01-01T00:00:00Z"

    private let directory: TemporaryDirectory
    private let s3: MockS3

    init() throws { (directory, s3) = try (TemporaryDirectory(), MockS3()) }

    private func bucket(_ variables: [String: String]) throws -> S3Bucket {
        try S3Bucket(
            url: s3.url, region: "eu-west-1",
            source: #require(CredentialSource(role: variables, region: "eu-west-1")))
    }

    private var tokensSeen: [String?] { s3.requests.map { $0.headers["x-amz-security-token"] } }

    @Test func aContainersCredentialsAreKeptUntilTheyExpire() async throws {
        let endpoint = try Origin { _, number in
            Response(
                """
                {"AccessKeyId": "id", "SecretAccessKey": "secret", "Token": "t\(number)",
                 "Expiration": "\(number == 0 ? Self.past : Self.future)"}
                """)
        }
        let bucket = try bucket([
            "AWS_CONTAINER_CREDENTIALS_FULL_URI": endpoint.url,
            "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE": directory.write(
                Array("pod\n".utf8), named: "a"),
        ])
        for _ in 0..<3 { try await bucket.delete("key") }
        #expect(tokensSeen == ["t0", "t1", "t1"])
        #expect(endpoint.requests.map { $0.headers["Authorization"] } == ["pod", "pod"])
    }

    @Test func aWebIdentityIsExchangedAgainWhenTheBucketRejectsIt() async throws {
        let sts = try Origin { _, number in
            Response(
                """
                <AssumeRoleWithWebIdentityResponse><Credentials><SessionToken>t\(number)</SessionToken>
                <SecretAccessKey>secret</SecretAccessKey><Expiration>\(Self.future)</Expiration>
                <AccessKeyId>id</AccessKeyId></Credentials></AssumeRoleWithWebIdentityResponse>
                """)
        }
        s3.fail { request, _ in
            request.headers["x-amz-security-token"] == "t0"
                ? MockS3.error("ExpiredToken", status: 400) : nil
        }
        try await bucket(webIdentity(at: sts)).delete("key")
        #expect(tokensSeen == ["t0", "t1"])
        #expect(sts.requests.map(\.method) == ["POST", "POST"])
    }

    @Test func aRefusedIdentityIsNamedAndNothingIsSentUnsigned() async throws {
        let sts = try Origin(always: MockS3.error("InvalidIdentityToken", status: 400))
        await expectUnavailable("STS answered with status 400 (InvalidIdentityToken)") {
            try await bucket(webIdentity(at: sts)).delete("key")
        }
        #expect(s3.requests.isEmpty)
    }

    /// These addresses are only compared. No test sends anything to them.
    @Test func theDefaultEndpointsAreThoseOfAWS() {
        #expect(CredentialSource(role: [:], region: "r") == nil)
        #expect(
            CredentialSource(role: ["AWS_CONTAINER_CREDENTIALS_RELATIVE_URI": "/v2/a"], region: "r")
                == .container(url: "http://169.254.170.2/v2/a", authorization: nil))
        #expect(
            CredentialSource(
                role: ["AWS_WEB_IDENTITY_TOKEN_FILE": "f", "AWS_ROLE_ARN": "a"], region: "r")
                == .webIdentity(
                    endpoint: "https://sts.r.amazonaws.com/", role: "a", session: "wavecrest",
                    token: .file("f")))
    }

    private func webIdentity(at sts: Origin) throws -> [String: String] {
        [
            "AWS_ENDPOINT_URL_STS": sts.url, "AWS_ROLE_ARN": "arn:aws:iam::1:role/a",
            "AWS_WEB_IDENTITY_TOKEN_FILE": try directory.write(Array("jwt".utf8), named: "token"),
        ]
    }
}
