import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestStore

@Suite struct EvictionTests {
    @Test func theLeastRecentlyUsedGoesAndReadsCount() throws {
        let uses: [(Store) throws -> Void] = [
            { _ = try $0.summary(a.id) }, { _ = try $0.source(a.id) }, { _ = $0.touch(a.id) },
        ]
        for use in uses {
            let bench = try Bench(blocks: 4)
            try bench.add(a)
            try bench.add(b, c, keepSource: false)
            try use(bench.store)
            try bench.add(d, keepSource: false)
            #expect(bench.holds(a, b, c, d) == "S-ss")
            #expect(bench.store.usage.evictions == 1)
        }
    }

    @Test func sourcesGoBeforeSummaries() throws {
        let a = Clip("a", blocks: 4)
        let b = Clip("b", blocks: 4)
        let c = Clip("c", blocks: 4)
        let bench = try Bench(blocks: 12)
        try bench.add(d, keepSource: false)
        try bench.add(a, b)
        _ = try bench.store.summary(a.id)
        try bench.add(c)
        #expect(bench.holds(d, a, b, c) == "sSsS")
    }

    @Test func summariesNeverCrowdOutAllSources() throws {
        let bench = try Bench(blocks: 20)
        for number in 0..<40 { try bench.add(Clip("\(number)"), keepSource: false) }
        #expect(bench.store.usage.entries == 20)
        let large = Clip("large", blocks: 8)
        try bench.add(large)
        #expect(bench.holds(large) == "S")
        #expect(bench.store.usage.entries == 12)
    }

    @Test(arguments: [8, 11]) func aLargeSourceEvictsNothingAndLeavesItsSummary(blocks: Int) throws
    {
        let bench = try Bench(blocks: 10)
        let large = Clip("large", blocks: blocks)
        try bench.add(a, b, large)
        #expect(bench.holds(a, b, large) == "SSs")
        #expect(try bench.temporaryFiles() == [])
    }

    @Test func aSummaryLargerThanTheBudgetIsRefused() throws {
        let bench = try Bench(blocks: 2)
        try bench.add(a)
        var large = b
        large.summary.bytes = Array(repeating: 0, count: 2 * block)
        expectFull { try bench.add(large) }
        #expect(bench.holds(a, large) == "S-")
    }

    @Test func theOrderSurvivesARestartAndASmallerBudgetEvictsAtOnce() throws {
        let bench = try Bench()
        try bench.add(a, b, c, d, keepSource: false)
        for clip in [c, a] { _ = try bench.store.summary(clip.id) }
        for (blocks, held) in [(3, "s-ss"), (2, "s-s-"), (1, "s---"), (0, "----")] {
            try bench.restart(blocks: blocks)
            #expect(bench.holds(a, b, c, d) == held)
            #expect(try bench.files().count == blocks)
        }
    }

    @Test func withNoBudgetNothingIsEvicted() throws {
        let bench = try Bench(blocks: nil)
        for number in 0..<50 { try bench.add(Clip("\(number)")) }
        #expect(
            bench.store.usage
                == StoreUsage(
                    bytes: 100 * block, budget: nil, entries: 50, pinnedBytes: 0, evictions: 0))
    }

    @Test func aReadOutlastsEvictionAndDelete() throws {
        let bench = try Bench(blocks: 3)
        try bench.add(a)
        let evicted = try bench.store.source(a.id)
        try bench.add(b)
        let deleted = try bench.store.source(b.id)
        try bench.store.delete(b.id)
        #expect(try bench.files() == [])
        #expect(try evicted?.contents() == a.bytes)
        #expect(try deleted?.contents() == b.bytes)
    }

    @Test(arguments: 0..<3) func theBooksBalanceAfterAnySteps(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let clips = (0..<24).map { Clip("\($0)", blocks: 1 + $0 % 9) }
        let bench = try Bench(blocks: 30)
        var pins: [AudioID: Pin] = [:]
        for _ in 0..<250 {
            let clip = clips[Int.random(in: clips.indices, using: &random)]
            let pin: Pin = Bool.random(using: &random) ? .source : .summary
            do {
                switch Int.random(in: 0..<16, using: &random) {
                case 0:
                    try bench.store.pin(clip.id, pin)
                    pins[clip.id] = pin
                case 1:
                    try bench.store.unpin(clip.id)
                    pins[clip.id] = nil
                case 2:
                    try bench.store.delete(clip.id)
                    pins[clip.id] = nil
                case 3: try bench.restart(blocks: 30)
                case 4, 5: try bench.store.putDerived([1], for: clip.id, key: "\(pin)")
                case 6, 7: #expect(try [nil, clip.bytes].contains(bench.source(clip)))
                default: try bench.add(clip, keepSource: pin == .source)
                }
            } catch StoreError.full, StoreError.notFound, StoreError.sourceEvicted {}
            let sizes = try bench.files().map { (Files.status($0)?.st_size ?? 0) + block - 1 }
            try #require(bench.store.usage.bytes == sizes.reduce(0) { $0 + $1 / block * block })
            try #require(bench.store.usage.bytes <= 30 * block)
            for clip in clips {
                let entry = bench.store.entry(clip.id)
                try #require(entry?.pin == pins[clip.id])
                try #require(entry?.pin != .source || entry?.hasSource == true)
            }
        }
    }

    @Test func readersRacingWritersSeeAllOrNothing() async throws {
        let bench = try Bench(blocks: 8)
        let store: Store = bench.store
        let clips = (0..<8).map { Clip("\($0)", blocks: 2) }
        let pool = BlockingPool(width: 4)
        @Sendable func work(seed: Int) throws -> [Bool] {
            var random = SeededRandom(seed: seed)
            return try (0..<100).flatMap { step in
                let clip = clips[Int.random(in: clips.indices, using: &random)]
                let spool = try store.makeSpool()
                try spool.append(clip.bytes)
                try store.add(spool.finish(), summary: clip.summary, keepSource: true, pin: nil)
                if step % 10 == 0 { try store.delete(clip.id) }
                return try clips.flatMap { clip in
                    try [
                        store.summary(clip.id).map { $0 == clip.summary },
                        store.source(clip.id).map { try $0.contents() == clip.bytes },
                    ].compactMap(\.self)
                }
            }
        }
        try await withThrowingTaskGroup(of: [Bool].self) { group in
            for seed in 0..<4 { group.addTask { try await pool.run { try work(seed: seed) } } }
            for try await reads in group { #expect(Set(reads) == [true]) }
        }
        let bytes = store.usage.bytes
        #expect(
            try bench.files().reduce(0) { $0 + ($1.hasSuffix("source") ? 2 : 1) } == bytes / block)
    }

    @Test func evictedFilesAreUnlinkedAfterTheLockIsReleased() throws {
        let bench = try Bench()
        try bench.add(a, b)
        let filesInLock = try bench.store.changing {
            bench.store.evict(sparing: nil, downTo: 0)
            return try bench.files()
        }
        #expect(filesInLock.count == 4)
        #expect(try bench.files() == [])
    }

    @Test func audioThatReturnsBeforeItIsUnlinkedStays() throws {
        let bench = try Bench()
        try bench.add(a)
        let (upload, part) = try (
            bench.upload(a), #require(bench.store.record(a.id)?.part(.source))
        )
        try bench.store.changing {
            bench.store.evict(sparing: nil, downTo: 0)
            try bench.store.place(upload.temporary, as: part, in: a.id)
        }
        #expect(try bench.source(a) == a.bytes)
    }
}
