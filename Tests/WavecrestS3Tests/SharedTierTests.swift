import Testing
import WavecrestStore
import WavecrestSystem
import WavecrestTestSupport

private let audio = Array("the bytes of some audio".utf8)
private let id = AudioID(hashing: audio)
private let summary = StoredSummary(revision: 1, sourceSize: audio.count, bytes: [1, 2, 3])

private struct Replica {
    let store: Store
    let tier: SharedTier

    func upload(pin: Pin? = nil, keepSource: Bool = true) async throws {
        let spool = try store.makeSpool()
        try spool.append(audio)
        let upload = spool.finish()
        try store.add(upload, summary: summary, keepSource: keepSource, pin: pin)
        try await tier.publish(
            id, from: store, source: keepSource ? upload.file : nil, pin: pin)
    }

    /// Copies the audio from the bucket.
    func load() async throws {
        let found = try #require(try await tier.summary(id))
        try store.putSummary(found.summary, for: id, pin: found.pin)
        try store.addSource(#require(try await source()))
    }

    func source() async throws -> SpooledFile? {
        try await tier.source(id, into: store.makeSpool())
    }

    @discardableResult func reconcile() async throws -> [AudioID] {
        try await tier.reconcile(store)
    }
}

/// Replicas that share a bucket, of each kind.
@Suite struct SharedTierTests {
    let directory: TemporaryDirectory

    init() throws { directory = try TemporaryDirectory() }

    private func replica(_ name: String, of bucket: any ObjectStore, pause: Duration = .zero) throws
        -> Replica
    {
        Replica(
            store: try Store(directory: "\(directory.path)/\(name)", budget: nil),
            tier: SharedTier(bucket, pause: pause))
    }

    private func pair(on backend: Backend) throws -> (Replica, Replica, SwitchedBucket) {
        let bucket = SwitchedBucket(try backend.makeBucket(in: directory))
        return try (replica("one", of: bucket), replica("two", of: bucket), bucket)
    }

    @Test(arguments: Backend.available) func oneReplicaGetsWhatAnotherPublished(backend: Backend)
        async throws
    {
        let (one, two, _) = try pair(on: backend)
        #expect(try await two.tier.summary(id) == nil)
        try await one.upload(pin: .source)
        try await one.upload()
        try await two.load()
        #expect(try two.store.summary(id) == summary)
        #expect(try two.store.source(id)?.read(upTo: 99, at: 0) == audio)
        #expect(two.store.entry(id)?.pin == .source)
    }

    @Test(arguments: Backend.available) func pinsReachOtherReplicas(backend: Backend) async throws {
        let (one, two, bucket) = try pair(on: backend)
        try await one.upload()
        try await two.load()
        for (pin, objects) in [(Pin.source, 2), (.summary, 1), (nil, 0)] {
            if let pin { try await one.tier.pin(id, pin) } else { try await one.tier.unpin(id) }
            #expect(try await two.reconcile() == [id])
            #expect(two.store.entry(id)?.pin == pin)
            #expect(try await bucket.list("v1/pinned/", after: nil).count == objects)
            #expect(try await two.source()?.id == id)
        }
        let calls = bucket.calls
        #expect(try await two.reconcile() == [])
        #expect(bucket.calls == calls + 1)
    }

    @Test(arguments: Backend.available) func aPinSendsWhatExpiredAndOutlastsTheCache(
        backend: Backend
    ) async throws {
        let (one, two, _) = try pair(on: backend)
        try await one.upload()
        try await one.tier.clear()
        await #expect(throws: StoreError.notFound) {
            try await two.tier.pin(id, .summary, from: two.store)
        }
        try await one.tier.pin(id, .source, from: one.store)
        try await one.tier.clear()
        try await two.load()
        #expect(two.store.entry(id)?.pin == .source)
    }

    @Test(arguments: Backend.available) func aMissingSourceIsNotPinned(backend: Backend)
        async throws
    {
        let (one, _, bucket) = try pair(on: backend)
        try await one.upload(keepSource: false)
        await #expect(throws: StoreError.sourceEvicted) {
            try await one.tier.pin(id, .source, from: one.store)
        }
        #expect(try await bucket.list("v1/pinned/", after: nil) == [])
    }

    @Test(arguments: Backend.available) func aDeleteReachesAReplicaThatWasStopped(backend: Backend)
        async throws
    {
        let bucket = try backend.makeBucket(in: directory)
        let one = try replica("one", of: bucket)
        try await one.upload(pin: .source)
        try await replica("two", of: bucket).load()
        #expect(try await one.tier.delete(id))
        #expect(try await !one.tier.delete(id))
        let two = try replica("two", of: bucket)
        #expect(try await two.reconcile() == [id])
        #expect(two.store.entry(id) == nil)
        #expect(try await two.tier.summary(id) == nil)
        #expect(try await two.source() == nil)
    }

    @Test(arguments: Backend.available) func anUploadAfterADeleteStays(backend: Backend)
        async throws
    {
        let (one, two, bucket) = try pair(on: backend)
        try await one.upload()
        try await one.tier.delete(id)
        bucket.setDown(true)
        await #expect(throws: SwitchedBucket.outage) { try await two.upload() }
        bucket.setDown(false)
        for replica in [two, one] {
            #expect(try await replica.reconcile() == [])
            #expect(replica.store.entry(id) != nil)
        }
        #expect(try await one.source()?.id == id)
    }

    @Test(arguments: Backend.available) func damageIsAMissThatAnUploadMends(backend: Backend)
        async throws
    {
        let (one, _, bucket) = try pair(on: backend)
        try await one.upload(pin: .source)
        let keys = try await bucket.list("v1/pinned/", after: nil)
        for key in keys { try await bucket.put(Array(repeating: 0, count: 40), as: key) }
        #expect(try await one.tier.summary(id) == nil)
        #expect(try await one.source() == nil)
        #expect(try await bucket.list("v1/pinned/", after: nil) == keys)
        try await one.upload()
        #expect(try await one.tier.summary(id)?.pin == .source)
        #expect(try await one.source()?.id == id)
    }

    @Test(arguments: Backend.available) func clearingEmptiesTheCacheAlone(backend: Backend)
        async throws
    {
        let (one, _, bucket) = try pair(on: backend)
        try await one.upload(pin: .source)
        let kept = try await bucket.list("v1/", after: nil)
        for number in 0..<20 { try await bucket.put([], as: "v1/cache/\(number)") }
        try await one.tier.clear()
        #expect(try await bucket.list("v1/", after: nil) == kept)
    }

    @Test func aBucketThatFailedIsLeftAloneAndLocalDataStays() async throws {
        let bucket = SwitchedBucket(try Backend.directory.makeBucket(in: directory))
        let one = try replica("one", of: bucket, pause: .seconds(600))
        try await one.upload()
        bucket.setDown(true)
        let calls = bucket.calls
        await #expect(throws: SwitchedBucket.outage) { try await one.tier.pin(id, .source) }
        await #expect(throws: SwitchedBucket.outage) { try await one.tier.delete(id) }
        await #expect(throws: SwitchedBucket.outage) { try await one.reconcile() }
        #expect(bucket.calls == calls + 1)
        #expect(try one.store.summary(id) == summary)
    }
}
