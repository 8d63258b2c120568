import Testing
import WavecrestCrypto
import WavecrestS3
import WavecrestStore
import WavecrestSystem
import WavecrestTestRemotes
import WavecrestTestSupport

/// What every `ObjectStore` promises.
@Suite struct ObjectStoreContractTests {
    let directory: TemporaryDirectory

    init() throws { directory = try TemporaryDirectory() }

    @Test(arguments: Backend.available) func putsGetsReplacesAndDeletes(backend: Backend)
        async throws
    {
        let bucket = try backend.makeBucket(in: directory)
        for bytes: [UInt8] in [[1, 2, 3], [], Array("<Error>no error</Error>".utf8)] {
            try await bucket.put(bytes, as: "v1/key")
            #expect(try await bucket.get("v1/key", limit: 99) == bytes)
            #expect(try await bucket.exists("v1/key"))
        }
        #expect(try await bucket.get("v1/key", limit: 3) == nil)
        for _ in 0..<2 { try await bucket.delete("v1/key") }
        #expect(try await bucket.get("v1/key", limit: 99) == nil)
        #expect(try await !bucket.exists("v1/key"))
        #expect(try await !bucket.copy("v1/key", to: "v1/copy"))
    }

    @Test(arguments: Backend.available, [0, 70_000, (10 << 20) + 1])
    func sendsAndCopiesFilesOfAnySize(backend: Backend, size: Int) async throws {
        let bucket = try backend.makeBucket(in: directory)
        // The pattern's period does not divide the part size, so a misplaced part changes the bytes.
        var bytes = [UInt8](0..<251)
        while bytes.count < size { bytes += bytes }
        bytes = Array(bytes.prefix(size))
        try await bucket.put(.inMemory(bytes), as: "file")
        #expect(try await bucket.copy("file", to: "copy"))
        for key in ["file", "copy"] {
            let digest = try await bucket.get(key, limit: size).map(SHA256.hash)
            #expect(digest == SHA256.hash(bytes))
            try await bucket.delete(key)
        }
    }

    @Test(arguments: Backend.available) func listsToTheLastPage(backend: Backend) async throws {
        let bucket = try backend.makeBucket(in: directory)
        let keys = (10..<20).map { "list/\($0).x" } + ["list/a & <b>"]
        for key in keys.reversed() + ["lisp", "other/1"] { try await bucket.put([], as: key) }
        #expect(try await bucket.list("list/", after: nil) == keys)
        #expect(try await bucket.list("list/", after: keys[2]) == Array(keys[3...]))
        #expect(try await bucket.list("list/", after: "list/12") == Array(keys[2...]))
        #expect(try await bucket.list("list/15.", after: nil) == [keys[5]])
        #expect(try await bucket.list("none/", after: nil) == [])
    }

    @Test(arguments: Backend.available) func passesOnWhatASinkThrows(backend: Backend) async throws
    {
        let bucket = try backend.makeBucket(in: directory)
        try await bucket.put([1], as: "key")
        await #expect(throws: StoreError.full("full")) {
            try await bucket.get("key") { _ in throw StoreError.full("full") }
        }
    }

    @Test func aBucketThatIsDownIsNotTakenForEmpty() async throws {
        let port = try DeadPort()
        let buckets: [(any ObjectStore, String)] = [
            (DirectoryObjectStore(directory: "\(directory.path)/gone"), "cannot be used"),
            (try S3Bucket(at: port.url), "could not be reached"),
        ]
        for (bucket, words) in buckets {
            await expectUnavailable(words) { try await bucket.put([], as: "key") }
            await expectUnavailable(words) { _ = try await bucket.get("key", limit: 1) }
            await expectUnavailable(words) { _ = try await bucket.list("", after: nil) }
            await expectUnavailable(words) { try await bucket.delete("key") }
        }
        withExtendedLifetime(port) {}
    }

    @Test(.enabled(if: Backend.s3URL != nil, "S3 is tested only under scripts/with-s3."))
    func aRealServerChecksOurSignatureAndBucket() async throws {
        await expectUnavailable("403 (SignatureDoesNotMatch)") {
            try await Backend.s3Bucket(secretKey: "wrong").put([1], as: "key")
        }
        await expectUnavailable("NoSuchBucket") {
            _ = try await Backend.s3Bucket(suffix: "-missing").get("key", limit: 1)
        }
    }
}
