import Synchronization

/// Gives out places for work, by the rules of `Schedule`.
package final class Admission: Sendable {
    /// The figures of one kind of work.
    package struct Load: Equatable, Sendable {
        package var running = 0
        package var queued = 0
        /// Since the start, as is `gaveWay`.
        package var refused = 0
        package var gaveWay = 0
    }

    /// Something to do once the lock is released, since it may take the lock again.
    private typealias Effect = () -> Void

    private struct State {
        var schedule: Schedule
        var lastTicket = 0
        /// Each is resumed with whether its place is an express one.
        var waiting: [Schedule.Ticket: (CheckedContinuation<Bool, any Error>, WorkKind)] = [:]
        var offers: [Schedule.Ticket: (giveWay: @Sendable () -> Void, kind: WorkKind)] = [:]
        var totals: [WorkKind: Load] = [:]
        var isClosed = false
        var shedMemory: @Sendable () -> Void = {}

        mutating func effect(of decision: Schedule.Decision) -> Effect? {
            switch decision {
            case .admit(let ticket, let isExpress):
                guard let (waiter, _) = waiting.removeValue(forKey: ticket) else { return nil }
                return { [shedMemory] in
                    shedMemory()
                    waiter.resume(returning: isExpress)
                }
            case .refuse(let ticket, let error):
                guard let (waiter, kind) = waiting.removeValue(forKey: ticket) else { return nil }
                totals[kind, default: Load()].refused += 1
                return { waiter.resume(throwing: error) }
            case .giveWay(let ticket):
                guard let offer = offers.removeValue(forKey: ticket) else { return nil }
                totals[offer.kind, default: Load()].gaveWay += 1
                return offer.giveWay
            }
        }
    }

    package let limits: AdmissionLimits
    private let state: Mutex<State>
    private let start = ContinuousClock.now

    package init(_ limits: AdmissionLimits) {
        self.limits = limits
        state = Mutex(State(schedule: Schedule(limits)))
    }

    /// The bytes that the places hold, by their estimates.
    package var heldMemory: Int { state.withLock { $0.schedule.memory } }

    /// What a cache may use without passing the bound.
    package var spareMemory: Int { max(limits.memory - heldMemory, 0) }

    package func load(of kind: WorkKind) -> Load {
        state.withLock { state in
            var load = state.totals[kind, default: Load()]
            load.running = state.schedule.running(kind)
            load.queued = state.schedule.waiters.count { $0.demand.kind == kind }
            return load
        }
    }

    /// `shed` is called before work starts, so that caches can shrink to `spareMemory`.
    package func beforeWorkStarts(_ shed: @escaping @Sendable () -> Void) {
        state.withLock { $0.shedMemory = shed }
    }

    /// Waits for a place. Throws `AdmissionError` at once if the wait would be too long, and
    /// `CancellationError` if the task is cancelled while it waits.
    package func enter(_ demand: Demand) async throws -> Place {
        try await enter(demand, isResuming: false)
    }

    /// Refuses the work that waits, and all that comes later.
    package func close() {
        change { state, _ in
            state.isClosed = true
            let tickets = state.schedule.waiters.map(\.ticket)
            for ticket in tickets.reversed() { _ = state.schedule.removeWaiter(ticket) }
            return tickets.map { .refuse($0, .stopping) }
        }
    }

    func enter(_ demand: Demand, isResuming: Bool) async throws -> Place {
        let ticket = state.withLock { state in
            state.lastTicket += 1
            return state.lastTicket
        }
        let isExpress = try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                var isCancelled = false
                change { state, now in
                    // Under the lock, so that `cancel` either comes before this or finds the waiter.
                    isCancelled = Task.isCancelled
                    if isCancelled { return [] }
                    state.waiting[ticket] = (continuation, demand.kind)
                    if state.isClosed { return [.refuse(ticket, .stopping)] }
                    return state.schedule.add(ticket, demand, isResuming: isResuming, at: now)
                }
                if isCancelled { continuation.resume(throwing: CancellationError()) }
            }
        } onCancel: {
            cancel(ticket)
        }
        return Place(ticket: ticket, kind: demand.kind, isExpress: isExpress, of: self)
    }

    func leave(_ ticket: Schedule.Ticket) {
        setOffer(nil, of: ticket) { $0.removeHolder(ticket) }
    }

    func resize(_ ticket: Schedule.Ticket, memory: Int) {
        change { state, now in
            state.schedule.resize(ticket, memory: memory)
            return state.schedule.advance(at: now)
        }
        state.withLock { $0.shedMemory }()
    }

    func offer(_ place: Place, after delay: Duration, giveWay: @escaping @Sendable () -> Void) {
        let time = seconds + delay / .seconds(1)
        setOffer((giveWay, place.kind), of: place.ticket) {
            $0.letGiveWay(place.ticket, from: time)
        }
    }

    func withdrawOffer(_ ticket: Schedule.Ticket) {
        setOffer(nil, of: ticket) { $0.letGiveWay(ticket, from: nil) }
    }

    private var seconds: Double { (ContinuousClock.now - start) / .seconds(1) }

    private func setOffer(
        _ offer: (@Sendable () -> Void, WorkKind)?, of ticket: Schedule.Ticket,
        update: (inout Schedule) -> Void
    ) {
        // The old closure is released outside the lock, since it may own a place.
        var old: (@Sendable () -> Void)?
        change { state, now in
            guard state.schedule.holders[ticket] != nil else { return [] }
            old = state.offers[ticket]?.giveWay
            state.offers[ticket] = offer
            update(&state.schedule)
            return state.schedule.advance(at: now)
        }
        withExtendedLifetime(old) {}
    }

    private func cancel(_ ticket: Schedule.Ticket) {
        var waiter: CheckedContinuation<Bool, any Error>?
        change { state, now in
            guard state.schedule.removeWaiter(ticket) else { return [] }
            waiter = state.waiting.removeValue(forKey: ticket)?.0
            return state.schedule.advance(at: now)
        }
        waiter?.resume(throwing: CancellationError())
    }

    private func change(_ body: (inout State, _ now: Double) -> [Schedule.Decision]) {
        nonisolated(unsafe) var effects: [Effect] = []
        state.withLock { state in
            effects = body(&state, seconds).compactMap { state.effect(of: $0) }
        }
        for effect in effects { effect() }
    }
}
