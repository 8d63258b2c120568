import Testing
import WavecrestCrypto
import WavecrestSystem
import WavecrestTestRemotes
import WavecrestTestSupport

@testable import WavecrestStore

/// Version 1 of the format, worked out from docs/store.md without this code. Users have such files,
/// so the bytes here must never change: a new format adds its own beside them.
@Suite struct FrozenFormatTests {
    static let hex = "2ba097d84697d8c1241c8f4b5c7cd07f234d94ede85ee87ddada59f93c61b0ff"
    static let source = Array("the bytes of some audio".utf8)
    static let sealedSummary = bytes(
        "73756d6d617279 57564352 01000000 0700000000000000 1700000000000000 66b0c471125a7287")
    static let files = [
        "17.summary": sealedSummary,
        "8819a3bac8228089.source": source,
        "2.pin": [],
        "7ecec8b254d0dc14.derived": bytes(
            "66696775726573 57564352 01000000 0000000000000000 0000000000000000 3b717b8e9a1db8f8"),
        "f7fc2daf1fa00fca.link": bytes("4000000000000000") + Array(hex.utf8)
            + bytes("00f1536500000000 01 0400000000000000 22763122 00")
            + bytes("57564352 01000000 0000000000000000 0000000000000000 0aaf6129acd7b35b"),
    ]

    static func bytes(_ hex: String) -> [UInt8] {
        let digits = hex.compactMap(\.hexDigitValue)
        return stride(from: 0, to: digits.count, by: 2).map {
            UInt8(digits[$0] * 16 + digits[$0 + 1])
        }
    }

    let id = AudioID(hashing: source)
    let summary = StoredSummary(revision: 7, sourceSize: 23, bytes: Array("summary".utf8))
    let url = "https://example.com/a.mp3"
    var link: URLLink { URLLink(id: id, freshUntil: 1_700_000_000, entityTag: "\"v1\"") }

    @Test func readsAStore() throws {
        let bench = try Bench()
        try bench.restart {
            try Files.createDirectory("\(bench.directory.path)/v1/audio/2b")
            for (name, bytes) in Self.files {
                try bench.directory.write(bytes, named: "v1/audio/2b/\(Self.hex).\(name)")
            }
        }
        #expect(bench.store.entry(id) == Entry(hasSource: true, pin: .source, sourceSize: 23))
        #expect(try bench.store.summary(id) == summary)
        #expect(try bench.store.source(id)?.contents() == Self.source)
        #expect(try bench.store.derived(id, key: "analysis") == Array("figures".utf8))
        #expect(try bench.store.link(url) == link)
    }

    @Test func writesAStore() throws {
        let bench = try Bench()
        let spool = try bench.store.makeSpool()
        try spool.append(Self.source)
        try bench.store.add(spool.finish(), summary: summary, keepSource: true, pin: .source)
        try bench.store.putDerived(Array("figures".utf8), for: id, key: "analysis")
        try bench.store.putLink(link, for: url)
        let stem = "\(bench.directory.path)/v1/audio/2b/\(Self.hex)."
        #expect(try bench.files() == Self.files.keys.map { stem + $0 }.sorted())
        for (name, bytes) in Self.files { #expect(try Files.read(stem + name) == bytes) }
    }

    @Test(arguments: [("cache", nil), ("pinned", Pin.source)])
    func readsAndWritesABucket(shelf: String, pin: Pin?) async throws {
        let bench = try Bench()
        try Files.createDirectory("\(bench.directory.path)/bucket")
        let bucket = DirectoryObjectStore(directory: "\(bench.directory.path)/bucket")
        let tier = SharedTier(bucket)
        try bench.store.putSummary(summary, for: id)
        try await tier.publish(id, from: bench.store, source: .inMemory(Self.source), pin: pin)
        let stem = "v1/\(shelf)/\(Self.hex)"
        #expect(try await bucket.get("\(stem).summary", limit: 99) == Self.sealedSummary)
        #expect(try await bucket.get("\(stem).source", limit: 99) == Self.source)
        let found = try await tier.summary(id)
        #expect(found?.summary == summary)
        #expect(found?.pin == pin)
        #expect(try await tier.source(id, into: bench.store.makeSpool())?.id == id)
    }

    @Test func readsAndWritesAChange() {
        let key = "v1/changes/0000000000000000042.\(Self.hex).delete"
        let change = JournalEntry(time: 42, id: id, kind: .delete)
        #expect(change.key == key)
        #expect(JournalEntry(key: key) == change)
    }
}
