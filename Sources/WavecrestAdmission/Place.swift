/// The right to do some work. It is given back by `leave`, or when its last reference is released.
package final class Place: Sendable {
    /// Whether this is the place that is kept for short work. Work that turns out to be long should
    /// leave it, and ask again with its true cost.
    package let isExpress: Bool
    let ticket: Schedule.Ticket
    let kind: WorkKind
    private let admission: Admission

    init(ticket: Schedule.Ticket, kind: WorkKind, isExpress: Bool, of admission: Admission) {
        self.ticket = ticket
        self.kind = kind
        self.isExpress = isExpress
        self.admission = admission
    }

    deinit { leave() }

    /// Calling it again does nothing.
    package func leave() { admission.leave(ticket) }

    /// Lets other work of the same kind have this place when there is no other, once `delay` has
    /// passed. The place is then taken away and `giveWay` is called, on any thread, to end the work.
    ///
    /// A new offer replaces the last. So an upload that renews its offer with every block gives way
    /// only while it is slow. The closure is kept until the offer ends, so it should not own the
    /// place.
    package func offerToGiveWay(
        after delay: Duration = .zero, _ giveWay: @escaping @Sendable () -> Void
    ) {
        admission.offer(self, after: delay, giveWay: giveWay)
    }

    package func withdrawOffer() { admission.withdrawOffer(ticket) }

    /// Corrects the estimate of memory, as for a summary that grows. It is never refused: other
    /// work waits until there is room again.
    package func resize(memory: Int) { admission.resize(ticket, memory: memory) }
}
