import Testing
import WavecrestSystem

@testable import WavecrestStore

@Suite struct PinTests {
    let bench: Bench
    var store: Store { bench.store }

    init() throws { bench = try Bench(blocks: 6) }

    private func restartAndChurn() throws {
        try bench.restart(blocks: 12)
        for number in 0..<20 { try bench.add(Clip("\(number)")) }
    }

    @Test func pinsOutlastEvictionAndRestarts() throws {
        try bench.add(a, pin: .source)
        try bench.add(b, c)
        try store.pin(b.id, .summary)
        try restartAndChurn()
        #expect(bench.holds(a, b, c) == "Ss-")
        #expect(store.usage.pinnedBytes == 3 * block)
    }

    @Test func whatIsUnpinnedOrLoweredCanGo() throws {
        try bench.add(a, b, pin: .source)
        try store.unpin(a.id)
        try store.pin(b.id, .summary)
        try store.unpin(c.id)
        try restartAndChurn()
        #expect(bench.holds(a, b) == "-s")
    }

    @Test func addingAgainNeverLowersAPin() throws {
        try bench.add(a, pin: .source)
        try bench.add(a, pin: .summary)
        try bench.add(a, keepSource: false)
        #expect(store.entry(a.id)?.pin == .source)
    }

    @Test func aPinCoversWhatIsStored() throws {
        try bench.add(b)
        try bench.add(a, b, keepSource: false, pin: .source)
        #expect([a, b].map { store.entry($0.id)?.pin } == [.summary, .source])
    }

    @Test func aPinThatDoesNotFitChangesNothing() throws {
        try bench.add(a, pin: .source)
        try bench.add(b)
        let before = try bench.files()
        expectFull { try bench.add(Clip("large", blocks: 4), pin: .source) }
        #expect(try bench.files() == before)
        #expect(try bench.temporaryFiles() == [])
    }

    @Test func aPinMayTakeTheRoomOfAllElse() throws {
        let large = Clip("large", blocks: 5)
        try bench.add(a, b)
        try bench.add(large, pin: .source)
        #expect(bench.holds(a, b, large) == "--S")
        expectFull { try bench.add(a) }
    }

    @Test func pinsOutlastABudgetBelowThem() throws {
        try bench.add(a, b, pin: .source)
        try bench.add(c)
        try bench.restart(blocks: 1)
        try bench.add(a)
        #expect(bench.holds(a, b, c) == "SS-")
    }

    @Test func onlyWhatIsWholeIsPinned() throws {
        try bench.add(a, keepSource: false)
        try bench.add(b, c)
        try Files.write([0], to: bench.path(.source, of: b))
        try Files.write([0], to: bench.path(.summary, of: c))
        #expect(throws: StoreError.sourceEvicted) { try store.pin(a.id, .source) }
        #expect(throws: StoreError.sourceEvicted) { try store.pin(b.id, .source) }
        #expect(throws: StoreError.notFound) { try store.pin(c.id, .summary) }
        #expect(throws: StoreError.notFound) { try store.pin(d.id, .summary) }
        #expect(store.usage.pinnedBytes == 0)
    }

    @Test func clearingSparesWhatIsPinned() throws {
        try bench.add(a, pin: .source)
        try bench.add(b, pin: .summary)
        try bench.add(c)
        try store.clear()
        #expect(bench.holds(a, b, c) == "Ss-")
    }
}
