import Foundation
import Synchronization
import Testing
import WavecrestStore
import WavecrestSystem
import WavecrestTestRemotes
import WavecrestTestSupport

@testable import WavecrestS3

/// What the contract is run against. scripts/with-s3 provides the real server.
enum Backend {
    case directory, s3

    static let environment = ProcessInfo.processInfo.environment
    static let s3URL = environment["TEST_S3_URL"]
    static let available: [Backend] = s3URL == nil ? [.directory] : [.directory, .s3]

    /// An empty bucket. On S3, its parts and pages are small, so that tests have several.
    func makeBucket(in directory: TemporaryDirectory) throws -> any ObjectStore {
        guard self == .s3 else {
            try Files.createDirectory("\(directory.path)/bucket")
            return DirectoryObjectStore(directory: "\(directory.path)/bucket")
        }
        var bucket = try Self.s3Bucket()
        bucket.partSize = 5 << 20
        bucket.copyLimit = 6 << 20
        bucket.pageSize = 3
        return bucket
    }

    static func s3Bucket(suffix: String = "", secretKey: String? = nil) throws -> S3Bucket {
        try S3Bucket(
            url: #require(s3URL) + suffix + "/" + UUID().uuidString, region: "us-east-1",
            credentials: S3Credentials(
                accessKey: #require(environment["AWS_ACCESS_KEY_ID"]),
                secretKey: #require(secretKey ?? environment["AWS_SECRET_ACCESS_KEY"])))
    }
}

/// A bucket that can be taken down, and that counts calls.
final class SwitchedBucket: ObjectStore {
    static let outage = StoreError.unavailable("The bucket is switched off.")

    private let bucket: any ObjectStore
    private let state = Mutex((isDown: false, calls: 0))

    init(_ bucket: any ObjectStore) { self.bucket = bucket }

    var calls: Int { state.withLock { $0.calls } }

    func setDown(_ isDown: Bool) { state.withLock { $0.isDown = isDown } }

    private var live: any ObjectStore {
        get throws {
            try state.withLock {
                $0.calls += 1
                if $0.isDown { throw Self.outage }
            }
            return bucket
        }
    }

    func put(_ bytes: [UInt8], as key: String) async throws { try await live.put(bytes, as: key) }
    func put(_ file: FileDescriptor, as key: String) async throws {
        try await live.put(file, as: key)
    }
    func get(_ key: String, into sink: @escaping Sink) async throws -> Bool {
        try await live.get(key, into: sink)
    }
    func exists(_ key: String) async throws -> Bool { try await live.exists(key) }
    func copy(_ key: String, to newKey: String) async throws -> Bool {
        try await live.copy(key, to: newKey)
    }
    func delete(_ key: String) async throws { try await live.delete(key) }
    func list(_ prefix: String, after start: String?) async throws -> [String] {
        try await live.list(prefix, after: start)
    }
}

func expectUnavailable(
    _ words: String, sourceLocation: SourceLocation = #_sourceLocation,
    _ body: () async throws -> Void
) async {
    let error = await #expect(
        throws: (any Error).self, sourceLocation: sourceLocation
    ) { try await body() }
    let message: String? =
        switch error {
        case StoreError.unavailable(let message)?: message
        case let refusal as ObjectRefusal: refusal.reason
        default: nil
        }
    #expect(message?.contains(words) == true, "\(error as Any)", sourceLocation: sourceLocation)
}
