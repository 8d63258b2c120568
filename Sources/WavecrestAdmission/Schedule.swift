/// Who holds a place, who waits, and the rules for who goes next. It has no clock and no lock, and
/// resumes nobody: it returns its decisions to `Admission`.
struct Schedule {
    typealias Ticket = Int

    struct Waiter {
        let ticket: Ticket
        let demand: Demand
        /// The waiter with the lowest rank goes first.
        let rank: Double
        /// Whether the work has run before, and left its place while it waited for other work.
        let isResuming: Bool
    }

    struct Holder {
        let demand: Demand
        let isExpress: Bool
        /// The time from which it may be told to give way. Nil for never.
        var givesWayFrom: Double?
    }

    enum Decision: Equatable {
        case admit(Ticket, isExpress: Bool)
        case refuse(Ticket, AdmissionError)
        case giveWay(Ticket)
    }

    /// What the holders have taken. It is kept up to date so that no rule has to count them.
    private struct Taken {
        var places: [WorkKind: Int] = [:]
        var express: [WorkKind: Int] = [:]
        var origins: [String: Int] = [:]
        var computing = 0
        var guests = 0
        var generalMemory = 0
        var expressMemory = 0
        var waitingMemory = 0

        mutating func count(_ holder: Holder, sign: Int) {
            let demand = holder.demand
            guard !holder.isExpress else {
                express[demand.kind, default: 0] += sign
                expressMemory += sign * demand.cost.memory
                return
            }
            places[demand.kind, default: 0] += sign
            generalMemory += sign * demand.cost.memory
            if demand.kind.computes { computing += sign }
            if !demand.kind.computes { waitingMemory += sign * demand.cost.memory }
            if demand.isForGuest { guests += sign }
            if let origin = demand.origin {
                let count = origins[origin, default: 0] + sign
                origins[origin] = count == 0 ? nil : count
            }
        }
    }

    /// A job ranks as if it had arrived later by this many times its cost. So cheap work overtakes
    /// dear work, but only for a time, and nothing starves.
    private static let delayForCost = 10.0
    private static let longestDelay = 60.0
    private static let delayForGuests = 3600.0

    let limits: AdmissionLimits
    private(set) var holders: [Ticket: Holder] = [:]
    /// In order of rank.
    private(set) var waiters: [Waiter] = []
    private var taken = Taken()

    init(_ limits: AdmissionLimits) { self.limits = limits }

    var memory: Int { taken.generalMemory + taken.expressMemory }

    func running(_ kind: WorkKind) -> Int {
        taken.places[kind, default: 0] + taken.express[kind, default: 0]
    }

    /// Takes in new work, which is then admitted, refused or left waiting. Times are in seconds.
    mutating func add(_ ticket: Ticket, _ demand: Demand, isResuming: Bool = false, at now: Double)
        -> [Decision]
    {
        if demand.isForGuest && demand.exceedsGuestAllowance {
            return [.refuse(ticket, .tooMuchForGuest)]
        }
        let delay =
            demand.isForGuest
            ? Self.delayForGuests : min(demand.cost.seconds * Self.delayForCost, Self.longestDelay)
        let rank = isResuming && !demand.isForGuest ? -.infinity : now + delay
        let position = waiters.lastIndex { $0.rank <= rank }.map { $0 + 1 } ?? 0
        waiters.insert(
            Waiter(ticket: ticket, demand: demand, rank: rank, isResuming: isResuming), at: position
        )
        var decisions = advance(at: now)
        if holders[ticket] == nil, !isResuming, !mayWait(ticket, demand) {
            _ = removeWaiter(ticket)
            decisions.append(.refuse(ticket, .busy(demand.kind)))
        }
        return decisions
    }

    /// Returns false if the ticket does not wait.
    mutating func removeWaiter(_ ticket: Ticket) -> Bool {
        guard let index = waiters.lastIndex(where: { $0.ticket == ticket }) else { return false }
        waiters.remove(at: index)
        return true
    }

    mutating func removeHolder(_ ticket: Ticket) {
        if let holder = holders.removeValue(forKey: ticket) { taken.count(holder, sign: -1) }
    }

    mutating func letGiveWay(_ ticket: Ticket, from time: Double?) {
        holders[ticket]?.givesWayFrom = time
    }

    /// Changes the memory that a holder is counted for.
    mutating func resize(_ ticket: Ticket, memory: Int) {
        guard let old = holders[ticket] else { return }
        var demand = old.demand
        demand.cost.memory = memory
        removeHolder(ticket)
        hold(
            ticket, Holder(demand: demand, isExpress: old.isExpress, givesWayFrom: old.givesWayFrom)
        )
    }

    /// Admits every waiter that can start now. Call it after each change.
    mutating func advance(at now: Double) -> [Decision] {
        var decisions: [Decision] = []
        // Once a waiter is held back for memory, those behind it may not compute in general places.
        // Otherwise a stream of small jobs could keep a large one out for ever. The same goes for
        // one that resumes, since it holds a result that is not counted.
        var isBlocked = false
        var index = 0
        while index < waiters.count {
            let waiter = waiters[index]
            let demand = waiter.demand
            if !demand.kind.computes { decisions += makeWay(for: demand, at: now) }
            let isGeneral = fits(demand) && !(isBlocked && demand.kind.computes)
            guard isGeneral || fitsExpress(demand) else {
                if demand.kind.computes && (waiter.isResuming || hasPlace(for: demand)) {
                    isBlocked = true
                }
                index += 1
                continue
            }
            waiters.remove(at: index)
            hold(waiter.ticket, Holder(demand: demand, isExpress: !isGeneral))
            decisions.append(.admit(waiter.ticket, isExpress: !isGeneral))
        }
        return decisions
    }

    private mutating func hold(_ ticket: Ticket, _ holder: Holder) {
        holders[ticket] = holder
        taken.count(holder, sign: 1)
    }

    private func fits(_ demand: Demand) -> Bool { hasPlace(for: demand) && hasMemory(for: demand) }

    private func hasPlace(for demand: Demand) -> Bool {
        let free = limits.places(for: demand.kind) - taken.places[demand.kind, default: 0]
        if demand.isForGuest && taken.guests > 0 { return false }
        if demand.kind.computes { return free > 0 && taken.computing <= limits.cores }
        // An origin may take a place only while it holds fewer than are free. One origin so gets
        // half of the places, a second a quarter, and some are left for those that come later.
        return placesHeld(by: demand.origin) < free
    }

    private func hasMemory(for demand: Demand) -> Bool {
        let memory = demand.cost.memory
        let fits = memory <= limits.generalMemory - taken.generalMemory
        // Work that is too large for the bound still runs, but alone.
        if demand.kind.computes { return fits || taken.computing == 0 }
        return memory == 0 || fits && memory <= limits.waitingMemory - taken.waitingMemory
    }

    private func fitsExpress(_ demand: Demand) -> Bool {
        demand.isShort && taken.express[demand.kind, default: 0] == 0
            && demand.cost.memory <= limits.expressMemory - taken.expressMemory
    }

    private func placesHeld(by origin: String?) -> Int {
        origin.flatMap { taken.origins[$0] } ?? 0
    }

    /// Takes the places of holders that have offered to give way, until the demand fits. Those
    /// whose offer has stood longest go first. An origin cannot displace one that holds fewer places.
    private mutating func makeWay(for demand: Demand, at now: Double) -> [Decision] {
        guard !fits(demand) else { return [] }
        let own = placesHeld(by: demand.origin)
        let offers = holders.compactMap { ticket, holder -> (time: Double, ticket: Ticket)? in
            guard let time = holder.givesWayFrom, time <= now, holder.demand.kind == demand.kind,
                placesHeld(by: holder.demand.origin) >= own
            else { return nil }
            return (time, ticket)
        }
        // Try it on a copy, so that nobody is cancelled in vain.
        var trial = self
        var decisions: [Decision] = []
        for offer in offers.sorted(by: <) {
            trial.removeHolder(offer.ticket)
            decisions.append(.giveWay(offer.ticket))
            guard trial.fits(demand) else { continue }
            self = trial
            return decisions
        }
        return []
    }

    /// Whether a waiter that has just been added may stay in the queue.
    private func mayWait(_ ticket: Ticket, _ demand: Demand) -> Bool {
        guard demand.kind.queues else { return false }
        let ofKind = waiters.lazy.filter { $0.demand.kind == demand.kind }
        let alike = ofKind.count {
            $0.demand.isShort == demand.isShort && $0.demand.isForGuest == demand.isForGuest
                && $0.demand.origin == demand.origin
        }
        let ahead = ofKind.prefix { $0.ticket != ticket }.reduce(0) { $0 + $1.demand.cost.seconds }
        // There can be any number of origins, so their queues are bounded together too.
        let isBounded = demand.origin == nil || ofKind.count / 16 <= limits.queue
        return alike <= limits.queue && isBounded
            && (demand.isShort || ahead / Double(limits.cores) <= demand.kind.longestWait)
    }
}
