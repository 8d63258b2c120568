import Testing
import WavecrestTestSupport

@testable import WavecrestStore

@Suite struct StoreTests {
    let bench: Bench
    var store: Store { bench.store }

    init() throws { bench = try Bench() }

    @Test func idsAreSHA256InHex() {
        let hex = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
        #expect(AudioID(hashing: Array("abc".utf8)).hex == hex)
        #expect(AudioID(hex: hex.uppercased())?.hex == hex)
        for text in ["", "demo", hex + "0", "g" + hex.dropFirst(), "../" + hex.dropFirst(3)] {
            #expect(AudioID(hex: text) == nil)
        }
    }

    @Test func givesBackWhatWasAdded() throws {
        try bench.add(a)
        try bench.add(b, keepSource: false)
        for _ in 0..<2 {
            #expect(try store.summary(a.id) == a.summary)
            #expect(try bench.source(a) == a.bytes)
            #expect(store.entry(b.id) == Entry(hasSource: false, pin: nil, sourceSize: block))
            #expect(try bench.source(b) == nil)
            #expect(try store.summary(c.id) == nil)
            #expect(store.usage.bytes == 3 * block)
            #expect(store.usage.entries == 2)
            try bench.restart()
        }
    }

    @Test func addingAgainTakesNoMoreRoomAndKeepsTheSource() throws {
        try bench.add(a, a)
        try bench.add(a, keepSource: false)
        #expect(bench.holds(a) == "S")
        #expect(store.usage.bytes == 2 * block)
        #expect(try bench.temporaryFiles() == [])
    }

    @Test func oneUploadCanBeAddedAgainAfterADelete() throws {
        let upload = try bench.upload(a)
        for _ in 0..<2 {
            try store.add(upload, summary: a.summary, keepSource: true, pin: nil)
            #expect(try bench.source(a) == a.bytes)
            #expect(try store.delete(a.id))
        }
    }

    @Test func aSourceComesBackOnlyToAnEntry() throws {
        try bench.add(a, keepSource: false)
        for clip in [a, b] { try store.addSource(bench.upload(clip)) }
        #expect(bench.holds(a, b) == "S-")
    }

    @Test func aNewRevisionDropsWhatWasDerivedAndKeepsTheRest() throws {
        try bench.add(a, pin: .source)
        try store.putDerived([1, 2], for: a.id, key: "analysis")
        try store.putSummary(a.summary, for: a.id)
        #expect(try store.derived(a.id, key: "analysis") == [1, 2])
        #expect(try store.derived(a.id, key: "other") == nil)

        let newer = StoredSummary(revision: 2, sourceSize: block, bytes: [9])
        try store.putSummary(newer, for: a.id)
        try bench.restart()
        #expect(try store.summary(a.id) == newer)
        #expect(try store.derived(a.id, key: "analysis") == nil)
        #expect(store.entry(a.id) == Entry(hasSource: true, pin: .source, sourceSize: block))
    }

    @Test func aLinkLeadsToOneAudioAtATime() throws {
        try bench.add(a, b)
        let link = URLLink(id: b.id, freshUntil: 5, entityTag: "\"x\"", lastModified: "today")
        try store.putLink(URLLink(id: a.id, freshUntil: 1), for: "url")
        try store.putLink(link, for: "url")
        try store.delete(a.id)
        try bench.restart()
        #expect(try store.link("url") == link)
        try store.removeLink("url")
        #expect(try store.link("url") == nil)
    }

    @Test func attachmentsAreBoundedAndNeedAnEntry() throws {
        try bench.add(a)
        for number in 0..<40 { try store.putDerived([1], for: a.id, key: "\(number)") }
        try store.putDerived([1], for: b.id, key: "0")
        #expect(try store.derived(a.id, key: "7") == nil)
        #expect(try store.derived(a.id, key: "8") == [1])
        #expect(try bench.files().count == 2 + 32)
    }

    @Test func deleteLeavesNothing() throws {
        try bench.add(a, pin: .source)
        try store.putDerived([1], for: a.id, key: "analysis")
        try store.putLink(URLLink(id: a.id, freshUntil: 1), for: "url")
        #expect(try store.delete(a.id))
        #expect(try !store.delete(a.id))
        #expect(try store.link("url") == nil)
        #expect(try bench.files() == [])
        #expect(store.usage.bytes == 0)
        #expect(store.usage.pinnedBytes == 0)
    }

    @Test func aUseAllocatesNothing() throws {
        try bench.add(a, b)
        let store = store
        let first = a.id
        let second = b.id
        let count = allocations {
            store.touch(first)
            store.touch(second)
        }
        #expect(count == 0)
    }
}
