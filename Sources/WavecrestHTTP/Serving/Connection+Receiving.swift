import WavecrestSystem

extension Connection {
    /// Small reads leave little over when a body or more requests follow the head.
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

    func receive(_ upload: Upload, from socket: Socket) -> Bool {
        defer { upload.deliver() }
        guard upload.wantsBytes else { return false }
        do {
            let outcome = try inbox.feed(from: socket, through: loop.readBuffer) {
                bytes throws(HTTPError) in try upload.take(bytes, at: loop.now)
            }
            if outcome == .ended { upload.fail(.bodyCutShort) }
            return outcome == .progressed
        } catch {
            upload.fail(error)
            return false
        }
    }

    func body(of upload: Upload) -> RequestBody {
        RequestBody {
            await withCheckedContinuation { reader in
                self.loop.perform {
                    upload.add(reader, at: self.loop.now)
                    guard upload === self.upload else { return }
                    if upload.owesContinue, let socket = self.socket {
                        upload.owesContinue = false
                        self.outbox.send(Array("HTTP/1.1 100 Continue\r\n\r\n".utf8), on: socket)
                    }
                    self.advance()
                }
            }
        }
    }
}
