import Dispatch
import Synchronization
import WavecrestSystem

/// Drives every connection from one epoll descriptor and one timer.
///
/// The loop, its connections and their incoming bodies may be used only on `queue`.
final class EventLoop: @unchecked Sendable {
    private static let listenerToken: UInt64 = 0
    private static let tickInterval = DispatchTimeInterval.milliseconds(100)

    let queue = DispatchQueue(label: "wavecrest.http")
    let limits: ServerLimits
    let responder: any Responder
    let connectionCount = Atomic(0)

    // Connections share these buffers, so that an idle one holds none.
    let readBuffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 256 * 1024)
    var headWriter = HeadWriter()
    var unfinishedHeadBytes = 0
    var unsent = UnsentBodies()

    /// Tests replace this to run out of descriptors without starving the process.
    var accept = { (listener: Socket) throws(Errno) in try listener.accept() }

    private(set) var now = Moment.now
    private let poller: Poller
    private var listeners: [Socket]
    private var sources: [any DispatchSourceProtocol] = []
    private var connections = ConnectionTable()
    private var clientsMayWait = false
    private var runningTasks = 0
    private let waitingWork = Atomic(0)
    private var drainDeadline: Moment?
    private var whenStopped: [() -> Void] = []

    var isDraining: Bool { drainDeadline != nil }
    private var isAlone: Bool { runningTasks == 0 && waitingWork.load(ordering: .relaxed) == 0 }

    init(listeners: [Socket], limits: ServerLimits, responder: any Responder) throws(Errno) {
        self.listeners = listeners
        self.limits = limits
        self.responder = responder
        poller = try Poller()
        for listener in listeners { try poller.watch(listener, token: Self.listenerToken) }
    }

    deinit { readBuffer.deallocate() }

    func start() {
        guard sources.isEmpty, !listeners.isEmpty else { return }
        let events = DispatchSource.makeReadSource(
            fileDescriptor: poller.descriptor.raw, queue: queue)
        events.setEventHandler { self.handleEvents() }
        // The descriptor has to stay open until Dispatch has let go of it.
        events.setCancelHandler { [poller] in withExtendedLifetime(poller) {} }
        let timer = DispatchSource.makeTimerSource(queue: queue)
        timer.schedule(deadline: .now(), repeating: Self.tickInterval, leeway: .milliseconds(20))
        timer.setEventHandler { self.tick() }
        sources = [events, timer]
        for source in sources { source.activate() }
    }

    /// Runs `work` on the loop, from any thread.
    func perform(_ work: @escaping @Sendable () -> Void) {
        waitingWork.add(1, ordering: .relaxed)
        queue.async {
            self.waitingWork.subtract(1, ordering: .relaxed)
            self.now = .now
            work()
        }
    }

    /// Runs `work` as a task, and then `finish` on the loop. A graceful shutdown waits for such
    /// tasks.
    @discardableResult
    func spawn<Value: Sendable>(
        _ work: @escaping @Sendable () async -> Value,
        then finish: @escaping @Sendable (Value) -> Void
    ) -> Task<Void, Never> {
        runningTasks += 1
        return Task {
            let value = await work()
            perform {
                self.runningTasks -= 1
                finish(value)
            }
        }
    }

    private func handleEvents() {
        // Returning to Dispatch and being called again costs two thread wake-ups. So keep polling
        // here while no other work is waiting for the queue.
        let turnStart = Moment.now
        var hadEvents = true
        while hadEvents {
            now = .now
            hadEvents = poller.take(milliseconds: isAlone ? 1 : 0) { event in
                if event.token == Self.listenerToken {
                    clientsMayWait = true
                } else {
                    connections[event.token]?.handle(event)
                }
            }
            admitClients()
            if now >= turnStart + .milliseconds(isAlone ? 100 : 2) { break }
        }
    }

    private func tick() {
        now = .now
        for connection in connections.all { connection.checkDeadlines() }
        admitClients()
        stopIfDrained()
    }

    // MARK: Admission

    /// Accepts waiting clients. Those for whom there is no room stay in the kernel's backlog until
    /// the next event or tick.
    private func admitClients() {
        guard clientsMayWait else { return }
        clientsMayWait = false
        for listener in listeners where !admitAll(from: listener) { clientsMayWait = true }
    }

    private func admitAll(from listener: Socket) -> Bool {
        var isOutOfDescriptors = false
        for _ in 0..<1024 {
            if isOutOfDescriptors || connections.count >= limits.maxConnections {
                guard listener.hasWaitingClient else { return true }
                guard let idle = connections.longestIdle(at: now) else { return false }
                idle.close()
            }
            do {
                guard let (socket, peer) = try accept(listener) else { return true }
                isOutOfDescriptors = false
                let token = connections.makeToken(for: socket)
                try poller.watch(socket, token: token)
                connections.insert(Connection(socket, peer: peer, token: token, loop: self))
                connectionCount.store(connections.count, ordering: .relaxed)
            } catch {
                // If closing one connection did not help, closing all the others would not either.
                guard error.isOutOfDescriptors, !isOutOfDescriptors else { return false }
                isOutOfDescriptors = true
            }
        }
        return false
    }

    func forget(_ connection: Connection) {
        connections.remove(connection)
        connectionCount.store(connections.count, ordering: .relaxed)
    }

    // MARK: Stopping

    func drain(grace: Duration, then done: @escaping () -> Void) {
        whenStopped.append(done)
        guard !sources.isEmpty else { return stop() }
        now = .now
        drainDeadline = min(drainDeadline ?? .never, now + grace)
        // Clients in the kernel's backlog have already sent requests, so accept them before closing
        // the listeners.
        clientsMayWait = true
        admitClients()
        listeners = []
        for connection in connections.all { connection.closeIfIdle() }
        stopIfDrained()
    }

    private func stopIfDrained() {
        guard let drainDeadline else { return }
        if now >= drainDeadline || (connections.count == 0 && runningTasks == 0) { stop() }
    }

    func stop() {
        listeners = []
        for connection in connections.all { connection.abort() }
        for source in sources { source.cancel() }
        sources = []
        for done in whenStopped { done() }
        whenStopped = []
    }
}
