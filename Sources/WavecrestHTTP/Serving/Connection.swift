import WavecrestSystem

/// One client's requests and their replies, strictly in turn. Touched only on the event loop.
final class Connection: @unchecked Sendable {
    enum Phase {
        case awaitingHead
        /// A task is making the reply.
        case working
        /// A task is writing the reply's body.
        case streaming
        /// The rest of the reply is in the outbox.
        case flushing
        case lingering
        case closed
    }

    /// What the reply needs to know of its request.
    struct Terms {
        var isHead = false
        var isHTTP10 = false
        var keepsAlive = false
    }

    private static let stepsPerTurn = 16

    let token: UInt64
    let peer: SocketAddress
    let loop: EventLoop
    var socket: Socket?
    var inbox = Inbox()
    var outbox = Outbox()
    var parser: HeadParser
    var phase = Phase.awaitingHead
    var terms = Terms()
    var incoming: IncomingBody?
    var streamTask: Task<Void, Never>?
    var streamWriters: [CheckedContinuation<Bool, Never>] = []
    /// While a task makes the reply: how to tell it that the client has left, and from when the end
    /// of the client's input means that.
    var departure: (signal: Departure, from: Moment)?
    var requestNumber = 0
    private var awaitsTurn = false

    var phaseStart: Moment
    var readDeadline: Moment
    var writeDeadline = Moment.never
    var nextWriteAttempt = Moment.never
    var unfinishedHeadBytes = 0 {
        didSet { loop.unfinishedHeadBytes += unfinishedHeadBytes - oldValue }
    }
    /// The bodies that are waiting to be sent. All of each counts, since it stays in memory until
    /// its last byte has gone.
    var unsent: [[UInt8]] = [] {
        didSet { loop.unsent.replace(oldValue, with: unsent) }
    }

    init(_ socket: Socket, peer: SocketAddress, token: UInt64, loop: EventLoop) {
        self.socket = socket
        self.peer = peer
        self.token = token
        self.loop = loop
        parser = HeadParser(peer: peer)
        phaseStart = loop.now
        readDeadline = loop.now + loop.limits.headerTimeout
    }

    /// The time since which the connection has had no request to serve. A head that has only partly
    /// arrived does not count as a request.
    var idleSince: Moment? { phase == .awaitingHead || phase == .lingering ? phaseStart : nil }

    func handle(_ event: Poller.Event) {
        // While lingering, read the remaining input first. Closing with unread input would reset
        // the connection.
        if event.isBroken, phase != .lingering { return close() }
        inbox.note(event)
        advance()
    }

    func checkDeadlines() {
        if loop.now >= min(nextWriteAttempt, writeDeadline) {
            // A slow client may free too little buffer space for epoll to report it, so try to write
            // now and then. Trying only at the deadline would find the space that was free from the
            // start, and give a client that reads nothing a second term.
            nextWriteAttempt = loop.now + loop.limits.writeTimeout / 60
            advance()
            if loop.now >= writeDeadline { return abort() }
        }
        if inbox.peerHasEnded, let departure, loop.now >= departure.from {
            departure.signal.happen()
        }
        incoming?.checkDeadline(at: loop.now)
        guard loop.now >= readDeadline else { return }
        guard phase == .awaitingHead, unfinishedHeadBytes > 0 else { return close() }
        refuse(HTTPError(status: 408, message: "The headers came too slowly. Send them at once."))
        advance()
    }

    /// Reads and writes as much as is possible without blocking. After `stepsPerTurn` steps it
    /// queues itself again, so that other connections get a turn.
    func advance() {
        guard !awaitsTurn else { return }
        for _ in 0..<Self.stepsPerTurn {
            guard let socket, step(socket) else { return }
        }
        awaitsTurn = true
        loop.perform {
            self.awaitsTurn = false
            self.advance()
        }
    }

    /// Does one read or write. Returns true if another step may make progress.
    private func step(_ socket: Socket) -> Bool {
        let hasSent = !outbox.isEmpty && flush(to: socket)
        let hasReceived = incoming.map { receive($0, from: socket) } ?? false
        switch phase {
        case .awaitingHead:
            return inbox.mayHaveBytes && receiveHead(from: socket)
        case .streaming where inbox.peerHasEnded:
            // The client has closed its sending side. Without writing, we cannot tell whether it
            // still reads, so assume that it has left and cancel the stream.
            abort()
            return false
        case .flushing where outbox.isEmpty:
            finishReply(on: socket)
            return true
        case .lingering:
            return discardInput(from: socket)
        case .working, .streaming, .flushing, .closed:
            return hasSent || hasReceived
        }
    }

    // MARK: Closing

    private func discardInput(from socket: Socket) -> Bool {
        let outcome = try? inbox.feed(from: socket, through: loop.readBuffer) { $0.count }
        if outcome == .ended { close() }
        if outcome == .progressed { keepLingering() }
        return outcome == .progressed
    }

    func keepLingering() {
        readDeadline = min(
            loop.now + loop.limits.lingerSilence, phaseStart + loop.limits.lingerTimeout)
    }

    /// Closes unless a request has begun to arrive.
    func closeIfIdle() {
        inbox.lookAgain()
        advance()
        if phase == .awaitingHead, unfinishedHeadBytes == 0, !awaitsTurn { close() }
    }

    /// Closes with a TCP reset if a reply is unfinished, so that the client cannot mistake a part
    /// of it for the whole.
    func abort() {
        if idleSince == nil { socket?.resetOnClose() }
        close()
    }

    func close() {
        guard phase != .closed else { return }
        phase = .closed
        socket = nil
        inbox = Inbox()
        outbox = Outbox()
        unfinishedHeadBytes = 0
        unsent = []
        departure.take()?.signal.happen()
        incoming.take()?.fail(.bodyCutShort)
        streamTask.take()?.cancel()
        releaseWriters(delivered: false)
        loop.forget(self)
    }
}
