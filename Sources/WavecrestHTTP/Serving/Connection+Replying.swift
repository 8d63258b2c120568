import WavecrestSystem

extension Connection {
    private static let smallReply = 256 * 1024
    /// A client that has closed its sending side may have left, or may still read, as `nc` does.
    /// Its request gets this long before it is taken to have left.
    private static let patienceAfterEnd = Duration.milliseconds(500)

    func answer(_ request: Request) {
        begin(request, keepsAlive: request.wantsKeepAlive)
        switch loop.responder.respond(to: request) {
        case .now(let response):
            if request.hasBody { terms.keepsAlive = false }
            send(response)
        case .later(let work):
            incoming = request.hasBody ? IncomingBody(of: request, limits: loop.limits) : nil
            let body = incoming.map(body(of:)) ?? RequestBody { .success(nil) }
            departure = (body.departure, loop.now + Self.patienceAfterEnd)
            loop.spawn {
                await work(body)
            } then: { response in
                self.departure = nil
                self.send(response)
                self.advance()
            }
        }
    }

    /// Replies with an error and then closes the connection. After a malformed request, the start
    /// of the next one cannot be found (RFC 9112 §6.3).
    func refuse(_ error: HTTPError) {
        let request = parser.request
        let isComplete = parser.isComplete
        begin(request, keepsAlive: false)
        send(loop.responder.refusal(for: error, request: isComplete ? request : nil))
    }

    private func begin(_ request: Request?, keepsAlive: Bool) {
        terms = Terms(
            isHead: request?.method == "HEAD", isHTTP10: request?.isHTTP10 ?? false,
            keepsAlive: keepsAlive)
        parser = HeadParser(peer: peer)
        if unfinishedHeadBytes > 0 { unfinishedHeadBytes = 0 }
        readDeadline = .never
        requestNumber += 1
        phase = .working
    }

    private func send(_ response: Response) {
        guard let socket else { return }
        incoming?.owesContinue = false
        // RFC 9110 §15.3.5, §15.4.5 and §9.3.2
        let hasContent = response.status != 204 && response.status != 304
        let body = hasContent && !terms.isHead ? response.body : .bytes([])
        if case .bytes(let bytes) = body, !hasRoom(for: bytes) {
            return send(loop.responder.refusal(for: .noRoomForReply, request: nil))
        }
        let framing = hasContent ? response.body.framing(isHTTP10: terms.isHTTP10) : .implied
        if loop.isDraining || incoming?.isComplete == false || (hasContent && framing == .implied) {
            terms.keepsAlive = false
        }
        let option = terms.keepsAlive ? (terms.isHTTP10 ? "keep-alive" : nil) : "close"
        loop.headWriter.write(response, framing: framing, connection: option)
        phase = .flushing
        switch body {
        case .bytes(let bytes):
            outbox.send(loop.headWriter.bytes, bytes, on: socket)
            if !outbox.isEmpty { unsent = [bytes] }
        case .file(let descriptor, let range):
            outbox.send(loop.headWriter.bytes, on: socket)
            outbox.enqueue(descriptor, range: range)
        case .stream(let produce):
            outbox.send(loop.headWriter.bytes, on: socket)
            stream(produce, inChunks: framing == .chunks)
        }
    }

    private func hasRoom(for body: [UInt8]) -> Bool {
        body.count <= Self.smallReply
            || loop.unsent.hasRoom(for: body, limit: loop.limits.maxUnsentBytes)
    }

    /// RFC 9112 §7.1.
    private func stream(
        _ produce: @escaping @Sendable (ResponseStream) async -> Void, inChunks: Bool
    ) {
        phase = .streaming
        let stream = ResponseStream { [requestNumber] bytes in
            // An empty chunk would end the body.
            let isChunk = inChunks && !bytes.isEmpty
            let size = isChunk ? Array("\(String(bytes.count, radix: 16))\r\n".utf8) : []
            let data = isChunk ? bytes + [.cr, .lf] : bytes
            return await withCheckedContinuation { writer in
                self.loop.perform { self.write(size, data, for: writer, of: requestNumber) }
            }
        }
        streamTask = loop.spawn {
            await produce(stream)
        } then: { _ in
            guard let socket = self.socket else { return }
            if inChunks { self.outbox.send(Array("0\r\n\r\n".utf8), on: socket) }
            self.streamTask = nil
            self.phase = .flushing
            self.advance()
        }
    }

    private func write(
        _ size: [UInt8], _ data: [UInt8], for writer: CheckedContinuation<Bool, Never>,
        of request: Int
    ) {
        guard let socket, phase == .streaming, request == requestNumber else {
            return writer.resume(returning: false)
        }
        guard hasRoom(for: data) else {
            abort()
            return writer.resume(returning: false)
        }
        outbox.send(size, data, on: socket)
        if outbox.isEmpty { return writer.resume(returning: true) }
        unsent.append(data)
        streamWriters.append(writer)
        advance()
    }

    func flush(to socket: Socket) -> Bool {
        guard let hasSent = try? outbox.flush(to: socket) else {
            abort()
            return false
        }
        if outbox.isEmpty {
            writeDeadline = .never
            nextWriteAttempt = .never
            if !unsent.isEmpty { unsent = [] }
            releaseWriters(delivered: true)
        } else if hasSent || writeDeadline == .never {
            writeDeadline = loop.now + loop.limits.writeTimeout
            nextWriteAttempt = loop.now + loop.limits.writeTimeout / 60
        }
        return hasSent
    }

    func releaseWriters(delivered: Bool) {
        for writer in streamWriters { writer.resume(returning: delivered) }
        streamWriters = []
    }

    func finishReply(on socket: Socket) {
        incoming.take()?.fail(.bodyCutShort)
        phaseStart = loop.now
        if terms.keepsAlive, !loop.isDraining {
            phase = .awaitingHead
            readDeadline = loop.now + loop.limits.idleTimeout
        } else {
            // RFC 9112 §9.6: closing on unread input resets the connection, which can destroy the
            // reply before a client that is still sending has read it.
            socket.finishSending()
            phase = .lingering
            keepLingering()
        }
    }
}

extension HTTPError {
    fileprivate static let noRoomForReply = HTTPError(
        status: 503,
        message:
            "Too many large replies are waiting to be read. Try again shortly, or ask for less.")
}

extension Response.Body {
    /// HTTP/1.0 has no chunks (RFC 9112 §6.1).
    fileprivate func framing(isHTTP10: Bool) -> HeadWriter.Framing {
        switch self {
        case .bytes(let bytes): .length(bytes.count)
        case .file(_, let range): .length(range.count)
        case .stream: isHTTP10 ? .implied : .chunks
        }
    }
}
