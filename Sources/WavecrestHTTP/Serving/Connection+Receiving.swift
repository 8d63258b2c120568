import WavecrestSystem

extension Connection {
    /// A head is read in small pieces, so that little of what follows it has to be copied into the
    /// inbox.
    private static let headRead = 16 * 1024
    private static let smallHead = 4096

    func receiveHead(from socket: Socket) -> Bool {
        do throws(HTTPError) {
            let buffer = UnsafeMutableBufferPointer(rebasing: loop.readBuffer[..<Self.headRead])
            let outcome = try inbox.feed(from: socket, through: buffer) { bytes throws(HTTPError) in
                try parser.parse(bytes, limits: loop.limits)
            }
            if outcome == .ended {
                close()
            } else if parser.isComplete, var request = parser.request {
                try request.settleFraming(maxBody: loop.limits.maxBody)
                answer(request)
            } else {
                try accountForUnfinishedHead()
            }
            return outcome == .progressed
        } catch {
            refuse(error)
            return true
        }
    }

    private func accountForUnfinishedHead() throws(HTTPError) {
        // Empty lines after a request are not the start of the next.
        let size = (parser.request == nil ? 0 : parser.size) + inbox.heldBytes
        guard size > unfinishedHeadBytes else { return }
        if unfinishedHeadBytes == 0 { readDeadline = loop.now + loop.limits.headerTimeout }
        unfinishedHeadBytes = size
        if size > Self.smallHead, loop.unfinishedHeadBytes > loop.limits.maxUnfinishedHeadBytes {
            throw HTTPError(
                status: 431,
                message: "Too many long requests are arriving. Shorten this one, or try it again.")
        }
    }

    func receive(_ incoming: IncomingBody, from socket: Socket) -> Bool {
        defer { incoming.deliver() }
        guard incoming.wantsBytes else { return false }
        do {
            let outcome = try inbox.feed(from: socket, through: loop.readBuffer) {
                bytes throws(HTTPError) in try incoming.take(bytes, at: loop.now)
            }
            if outcome == .ended { incoming.fail(.bodyCutShort) }
            return outcome == .progressed
        } catch {
            incoming.fail(error)
            return false
        }
    }

    func body(of incoming: IncomingBody) -> RequestBody {
        RequestBody {
            await withCheckedContinuation { reader in
                self.loop.perform {
                    incoming.add(reader, at: self.loop.now)
                    guard incoming === self.incoming else { return }
                    if incoming.owesContinue, let socket = self.socket {
                        incoming.owesContinue = false
                        self.outbox.send(Array("HTTP/1.1 100 Continue\r\n\r\n".utf8), on: socket)
                    }
                    self.advance()
                }
            }
        }
    }
}
