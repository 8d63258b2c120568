import Foundation
import Testing
import WavecrestS3
import WavecrestStore
import WavecrestSystem
import WavecrestTestRemotes
import WavecrestTestSupport

@testable import WavecrestService

/// Two services that share nothing but a bucket: a directory, and S3 under scripts/with-s3.
struct ReplicaTests {
    enum Backend { case directory, s3 }

    static let environment = ProcessInfo.processInfo.environment
    static let backends: [Backend] =
        environment["TEST_S3_URL"] == nil ? [.directory] : [.directory, .s3]

    let directory: TemporaryDirectory

    init() throws { directory = try TemporaryDirectory() }

    private func replicas(on backend: Backend) throws -> (TestService, TestService) {
        func variable(_ name: String) throws -> String { try #require(Self.environment[name]) }
        let bucket: any ObjectStore =
            backend == .directory
            ? DirectoryObjectStore(directory: directory.path)
            : try S3Bucket(
                url: "\(variable("TEST_S3_URL"))/\(UUID())", region: "us-east-1",
                credentials: S3Credentials(
                    accessKey: variable("AWS_ACCESS_KEY_ID"),
                    secretKey: variable("AWS_SECRET_ACCESS_KEY")))
        return try (TestService { $0.bucket = bucket }, TestService { $0.bucket = bucket })
    }

    @Test(arguments: backends) func oneServesWhatTheOtherDecoded(backend: Backend) async throws {
        let (one, two) = try replicas(on: backend)
        let path = try await one.upload(tone())
        for view in ["peaks?count=10", "waveform.png?count=10&bins=10", "source"] {
            let first = try await one.get("\(path)/\(view)")
            let second = try await two.get("\(path)/\(view)")
            #expect(first.status == 200)
            #expect(second.status == 200)
            #expect(first.body == second.body)
            #expect(first["ETag"] == second["ETag"])
        }
        try await one.upload(tone(1))
        try await two.upload(tone(1))
        #expect(try await one.metric("decodes_total") == 2)
        #expect(try await two.metric("decodes_total") == 0)
    }

    @Test(arguments: backends) func pinsHoldAcrossReplicas(backend: Backend) async throws {
        let (one, two) = try replicas(on: backend)
        let pinned = try await one.upload(tone())
        let unpinned = try await one.upload(tone(1))
        #expect(try await two.send("PUT", "\(pinned)/pin").status == 200)
        await one.backend.editor.reconcile()
        #expect(try await one.get(pinned).json.pinned.bool == true)

        #expect(try await one.send("DELETE", "/v1/cache").status == 200)
        #expect(try await one.get("\(pinned)/source").body == tone())
        #expect(try await two.get(unpinned).status == 404)

        #expect(try await one.send("DELETE", "\(pinned)/pin").status == 200)
        await two.backend.editor.reconcile()
        #expect(try await two.get(pinned).json.pinned.bool == false)
    }

    @Test(arguments: backends) func deletesHoldAcrossReplicas(backend: Backend) async throws {
        let (one, two) = try replicas(on: backend)
        let path = try await one.upload(tone(), "pin=true")
        #expect(try await one.get("\(path)/peaks").status == 200)
        #expect(try await two.send("DELETE", path).status == 204)
        await one.backend.editor.reconcile()
        for replica in [one, two] {
            for view in ["", "/peaks", "/source"] {
                #expect(try await replica.get(path + view).status == 404)
            }
        }
        try await one.upload(tone())
        await one.backend.editor.reconcile()
        #expect(try await two.get("\(path)/source").body == tone())
    }

    @Test func withTheBucketDownLocalDataIsServedAndNoChangeIsPromised() async throws {
        let (one, two) = try replicas(on: .directory)
        let path = try await one.upload(tone())
        let pinned = try await one.upload(tone(1), "pin=true")
        let away = try TemporaryDirectory()
        try Files.rename(directory.path, to: "\(away.path)/bucket")

        for reply in [
            try await one.send("PUT", "\(path)/pin"), try await one.send("DELETE", path),
            try await one.send("DELETE", "\(pinned)/pin"),
            try await one.send("POST", "/v1/audio?pin=true", body: tone()),
        ] {
            #expect(reply.status == 503)
            #expect(reply.code == "not-durable")
            #expect(reply["Retry-After"] != nil)
        }
        #expect(try await one.get(path).json.pinned.bool == false)
        #expect(try await one.get(pinned).json.pinned.bool == true)
        #expect(try await one.get("\(path)/peaks").status == 200)
        #expect(try await one.get("\(path)/source").body == tone())
        // It cannot know that there is no such audio.
        #expect(try await two.get("\(path)/peaks").status == 503)
        let late = try await one.upload(tone(2))

        try Files.rename("\(away.path)/bucket", to: directory.path)
        try await waitUntil("the upload reaches the other replica") {
            await one.backend.editor.reconcile()
            return try await two.get("\(late)/source").body == tone(2)
        }
    }
}
