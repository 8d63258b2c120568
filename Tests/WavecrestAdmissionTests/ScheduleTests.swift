import Testing
import WavecrestTestSupport

@testable import WavecrestAdmission

/// A schedule with a clock that the test moves.
private struct Bench {
    var schedule: Schedule
    var now = 0.0
    /// All the decisions so far.
    var decisions: [Schedule.Decision] = []
    private var lastTicket = 0

    init(cores: Int = 1, queue: Int = 8, memory: Int = 800) {
        var limits = AdmissionLimits(cores: cores, queue: queue, memory: memory)
        limits.fetching = 8
        limits.receiving = 2
        schedule = Schedule(limits)
    }

    @discardableResult
    mutating func add(
        _ kind: WorkKind, seconds: Double = 1, memory: Int = 0, origin: String? = nil,
        guest: Bool = false
    ) -> Int {
        lastTicket += 1
        let demand = Demand.$isForGuest.withValue(guest) {
            Demand(kind, Cost(seconds: seconds, memory: memory), origin: origin)
        }
        decisions += schedule.add(lastTicket, demand, at: now)
        return lastTicket
    }

    mutating func finish(_ ticket: Int) {
        schedule.removeHolder(ticket)
        decisions += schedule.advance(at: now)
    }

    var running: [Int] { schedule.holders.keys.sorted() }
}

struct ScheduleTests {
    @Test func noKindTakesAllThePlaces() {
        var bench = Bench(cores: 2)
        for _ in 0..<5 { bench.add(.drawing) }
        let decode = bench.add(.decoding)
        let short = WorkKind.allCases.filter(\.computes).map { bench.add($0, seconds: 0.001) }
        #expect(bench.running == [1, 2, decode] + short)
    }

    @Test func cheapWorkGoesFirstButNotForEver() {
        var bench = Bench()
        var current = bench.add(.drawing)
        let dear = bench.add(.drawing, seconds: 2)
        var overtakers = 0
        while current != dear, overtakers < 100 {
            bench.add(.drawing, seconds: 0.1)
            bench.now += 1
            bench.finish(current)
            current = bench.running[0]
            if current != dear { overtakers += 1 }
        }
        #expect(overtakers == 19)
    }

    @Test func aLongQueueOrALongWaitIsRefusedAtOnce() {
        var bench = Bench(queue: 2)
        for _ in 0..<4 { bench.add(.decoding) }
        #expect(bench.decisions.last == .refuse(4, .busy(.decoding)))
        for _ in 0..<3 { bench.add(.drawing, seconds: 31) }
        #expect(bench.decisions.last == .refuse(7, .busy(.drawing)))
        #expect(bench.schedule.waiters.map(\.ticket) == [2, 3, 6])
    }

    @Test func workThatWaitsForMemoryIsNotOvertakenButByShortWork() {
        var bench = Bench(cores: 4)
        let first = bench.add(.decoding, memory: 400)
        let large = bench.add(.drawing, memory: 400)
        let small = bench.add(.encoding, memory: 10)
        let short = bench.add(.drawing, seconds: 0.001, memory: 10)
        bench.now = 60
        let lateShort = bench.add(.encoding, seconds: 0.001, memory: 10)
        #expect(bench.running == [first, short, lateShort])
        bench.finish(first)
        #expect(bench.running == [large, small, short, lateShort])
    }

    @Test func workLargerThanTheBoundRunsAlone() {
        var bench = Bench(cores: 4)
        let first = bench.add(.decoding, memory: 1)
        let huge = bench.add(.drawing, memory: 5000)
        bench.add(.decoding, memory: 1)
        bench.finish(first)
        #expect(bench.running == [huge])
    }

    @Test func guestsAreSmallAndLast() {
        var bench = Bench(cores: 2)
        let large = bench.add(.drawing, seconds: 1, guest: true)
        #expect(bench.decisions == [.refuse(large, .tooMuchForGuest)])
        let guests = (0..<2).map { _ in bench.add(.drawing, seconds: 0.001, guest: true) }
        #expect(bench.running == [guests[0]])
        bench.now = 100
        let others = (0..<2).map { _ in bench.add(.drawing, seconds: 20) }
        bench.finish(guests[0])
        #expect(bench.running == others)
    }

    @Test func originsShareThePlaces() {
        var bench = Bench()
        for origin in ["a", "b", "c"] {
            for _ in 0..<8 { bench.add(.fetching, origin: origin) }
        }
        let last = bench.add(.fetching, origin: "d")
        #expect(bench.running == [1, 2, 3, 4, 9, 10, 17, last])
    }

    @Test func anOriginCannotDisplaceASmallerOne() {
        var bench = Bench()
        let small = bench.add(.fetching, origin: "a")
        let large = (0..<4).map { _ in bench.add(.fetching, origin: "b") }
        bench.schedule.letGiveWay(small, from: 0)
        let next = bench.add(.fetching, origin: "b")
        #expect(bench.running == [small] + large)
        bench.schedule.letGiveWay(large[1], from: 0)
        #expect(
            bench.schedule.advance(at: 0) == [.giveWay(large[1]), .admit(next, isExpress: false)])
    }

    @Test func theSlowestUploadGivesWayOnceItsOfferIsDue() {
        var bench = Bench()
        bench.schedule.letGiveWay(bench.add(.receiving), from: 2)
        bench.schedule.letGiveWay(bench.add(.receiving), from: 1)
        bench.add(.receiving)
        #expect(bench.decisions.last == .refuse(3, .busy(.receiving)))
        bench.now = 3
        bench.add(.receiving)
        #expect(bench.decisions.suffix(2) == [.giveWay(2), .admit(4, isExpress: false)])
    }

    @Test func streamsLeaveMemoryAndCoresToOtherWork() {
        var bench = Bench()
        for _ in 0..<5 { bench.add(.streaming, memory: 100) }
        let picture = bench.add(.drawing, memory: 400)
        #expect(bench.running == [1, 2, 3, picture])
    }

    @Test(arguments: 0..<20) func anyMixKeepsTheBoundAndEnds(seed: Int) {
        var random = SeededRandom(seed: seed)
        var bench = Bench(cores: 3, queue: 20)
        for _ in 0..<300 {
            bench.now += .random(in: 0...0.2, using: &random)
            if Int.random(in: 0..<5, using: &random) < 3 {
                bench.add(
                    WorkKind.allCases.randomElement(using: &random)!,
                    seconds: [0.001, 0.2, 3].randomElement(using: &random)!,
                    memory: .random(in: 0...350, using: &random))
            } else if let ticket = bench.running.randomElement(using: &random) {
                bench.finish(ticket)
            }
            #expect(bench.schedule.memory <= 800)
        }
        while let ticket = bench.running.first { bench.finish(ticket) }
        #expect(bench.schedule.waiters.isEmpty)
        #expect(bench.schedule.memory == 0)
    }
}
