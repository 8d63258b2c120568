import Testing
import WavecrestTestRemotes
import WavecrestTestSupport

struct ProxyTests {
    /// The bucket's own address refuses connections, so only the proxy can have got the objects.
    @Test(arguments: [false, true]) func theBucketIsReachedThroughAProxy(inFile: Bool) async throws
    {
        let (proxy, bucket, directory) = try (MockS3(), DeadPort(), TemporaryDirectory())
        let variable = "http_proxy=\(proxy.origin)"
        let file = try directory.write(Array((inFile ? variable : "").utf8), named: "env")
        let server = try await ServerProcess(
            flags: ["--s3-url", "\(bucket.url)/bucket", "--config", file],
            launcher: ["env", "-i", "AWS_ACCESS_KEY_ID=id", "AWS_SECRET_ACCESS_KEY=secret"]
                + (inFile ? [] : [variable]))
        let reply = try await server.send("POST", "/v1/audio?pin=true", body: KnownAudio(0).file)
        #expect(reply.status == 201, "\(reply.text)")
        #expect(proxy.count("/pinned/") == 2)
        withExtendedLifetime((bucket, directory)) {}
    }
}
