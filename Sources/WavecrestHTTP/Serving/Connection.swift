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
    var upload: Upload?
    var streamTask: Task<Void, Never>?
    var streamWriters: [CheckedContinuation<Bool, Never>] = []
    var requestNumber = 0
    private var awaitsTurn = false

    var phaseStart: Moment
    var readDeadline: Moment
    var writeDeadline = Moment.never
    var unfinishedHeadBytes = 0 {
        didSet { loop.unfinishedHeadBytes += unfinishedHeadBytes - oldValue }
    }
    /// A body stays in memory whole until its last byte is sent.
    var unsentBytes = 0 {
        didSet { loop.unsentBytes += unsentBytes - oldValue }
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

    /// Since when the connection has had no request to serve. Half a head does not count as one.
    var idleSince: Moment? { phase == .awaitingHead || phase == .lingering ? phaseStart : nil }

    func handle(_ event: Poller.Event) {
        // While lingering, what is unread must be read first, or closing would reset the peer.
        if event.isBroken, phase != .lingering { return close() }
        inbox.note(event)
        advance()
    }

    func checkDeadlines() {
        if loop.now >= writeDeadline {
            // A slow reader frees too little to raise an event, so only trying tells it from none.
            advance()
            if loop.now >= writeDeadline { return abort() }
        }
        upload?.checkDeadline(at: loop.now)
        guard loop.now >= readDeadline else { return }
        guard phase == .awaitingHead, unfinishedHeadBytes > 0 else { return close() }
        refuse(HTTPError(status: 408, message: "The headers came too slowly. Send them at once."))
        advance()
    }

    /// Does all that can be done without waiting, but lets others go first after a while.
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

    /// Says whether another step may get further.
    private func step(_ socket: Socket) -> Bool {
        let hasSent = !outbox.isEmpty && flush(to: socket)
        let hasReceived = upload.map { receive($0, from: socket) } ?? false
        switch phase {
        case .awaitingHead:
            return inbox.mayHaveBytes && receiveHead(from: socket)
        case .streaming where inbox.peerHasEnded:
            // Until something is written, a client that has left looks like one that half-closed.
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

    /// Closes so that the client cannot take part of a reply for the whole.
    func abort() {
        if idleSince == nil { socket?.resetOnClose() }
        close()
    }

    func close() {
        guard phase != .closed else { return }
        phase = .closed
        (socket, inbox, outbox) = (nil, Inbox(), Outbox())
        (unfinishedHeadBytes, unsentBytes) = (0, 0)
        upload.take()?.fail(.bodyCutShort)
        streamTask.take()?.cancel()
        releaseWriters(delivered: false)
        loop.forget(self)
    }
}
