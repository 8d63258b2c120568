import Testing
import WavecrestAdmission
import WavecrestTestSupport

struct AdmissionTests {
    private let admission = Admission(AdmissionLimits(cores: 1, queue: 4, memory: 1000))
    private let long = Demand(.drawing, Cost(seconds: 1, memory: 100))

    @Test func aWaiterIsAdmittedCancelledOrTurnedAway() async throws {
        let first = try await admission.enter(long)
        var waiters: [Task<Place, any Error>] = []
        for count in 1...3 {
            waiters.append(Task { try await admission.enter(long) })
            try await waitUntil { admission.load(of: .drawing).queued == count }
        }
        waiters[0].cancel()
        await #expect(throws: CancellationError.self) { try await waiters[0].value }
        first.leave()
        let second = try await waiters[1].value
        #expect(admission.spareMemory == 900)
        admission.close()
        await #expect(throws: AdmissionError.stopping) { try await waiters[2].value }
        second.leave()
        #expect(admission.heldMemory == 0)
    }

    @Test func aHolderIsToldToGiveWayUnlessItWithdrew() async throws {
        var limits = AdmissionLimits(cores: 1, queue: 0)
        limits.receiving = 1
        let admission = Admission(limits)
        let slow = try await admission.enter(Demand(.receiving))
        try await confirmation { gaveWay in
            slow.offerToGiveWay { gaveWay() }
            slow.withdrawOffer()
            await #expect(throws: AdmissionError.busy(.receiving)) {
                try await admission.enter(Demand(.receiving))
            }
            slow.offerToGiveWay { gaveWay() }
            let next = try await admission.enter(Demand(.receiving))
            slow.leave()
            #expect(admission.load(of: .receiving).running == 1)
            next.leave()
        }
        #expect(admission.load(of: .receiving).gaveWay == 1)
        #expect(admission.load(of: .receiving).refused == 1)
    }

    @Test func aPauseFreesThePlaceAndTakesItBack() async throws {
        try await admission.compute(long) { turn in
            let during = try await turn.pausing { admission.heldMemory }
            #expect(during == 0)
            #expect(admission.heldMemory == 100)
        }
        #expect(admission.heldMemory == 0)
    }
}
